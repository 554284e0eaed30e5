// The check of `grade fuzz` with --reference, --input or --tolerance. runner/engine/fuzz loads this module by its path.
import type { SampleFuzz } from '../../runner/engine/check.ts';
import { programCheck } from '../properties/program-check.ts';
import { createCombinerProperty } from './combiner-property.ts';
import { createReferenceProperty } from './reference-property.ts';

const createSampleCheck: SampleFuzz = async ({ role, file, reference, sample, tolerance }) =>
  reference && sample
    ? programCheck({
        id: 'reference',
        file,
        holds: await createReferenceProperty(role, reference, sample, tolerance),
      })
    : programCheck({ id: 'combiner-laws', file, holds: createCombinerProperty(sample, tolerance) });

export default createSampleCheck;
