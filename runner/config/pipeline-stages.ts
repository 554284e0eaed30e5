import { StreamingCommandError } from '../hadoop/streaming/command/command-error.ts';
import { parseStreamingCommand } from '../hadoop/streaming/command/parse-command.ts';
import type { StreamingJob } from '../hadoop/streaming/job.ts';
import { createConfigError } from './lab-errors.ts';
import type { Lab, PipelineStepConfig } from './lab.ts';

/** One entry of a step's `pipeline`. */
export interface PipelineStage {
  job: StreamingJob;
  repeat: number;
  saveAs?: string;
}

/** One job of a pipeline. Both indexes start at 0. */
export interface StageRun {
  stage: PipelineStage;
  stageIndex: number;
  runIndex: number;
}

/** Parses the `pipeline` of `step`. An error has the file, line and key. */
export async function parseLabStages(lab: Lab, step: PipelineStepConfig): Promise<PipelineStage[]> {
  const stages: PipelineStage[] = [];
  for (const [index, entry] of step.pipeline.entries()) {
    const { command, repeat = 1, saveAs } = typeof entry === 'string' ? { command: entry } : entry;
    try {
      stages.push({ job: parseStreamingCommand(command), repeat, saveAs });
    } catch (error) {
      if (!(error instanceof StreamingCommandError)) throw error;
      const keys = ['steps', lab.config.steps.indexOf(step), 'pipeline', index];
      throw await createConfigError(
        lab,
        typeof entry === 'string' ? keys : [...keys, 'command'],
        error.message,
      );
    }
  }
  return stages;
}

/** Returns the `env` of an entry of `inputs` with text values, because YAML also has numbers and booleans. */
export function getInputEnvironment({
  env = {},
}: PipelineStepConfig['inputs'][number]): Record<string, string> {
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)]));
}

/**
 * Calls `runJob` for each run of `stages`, on the output of the previous one, and returns the last output.
 * With `saveAs`, the output goes to `saveSideFile`, and the next run reads the same input again.
 */
export async function chainStages<Data>(
  stages: readonly PipelineStage[],
  firstInput: Data,
  runJob: (run: StageRun, input: Data) => Promise<Data>,
  saveSideFile: (name: string, output: Data) => void,
): Promise<Data> {
  let [input, output] = [firstInput, firstInput];
  for (const [stageIndex, stage] of stages.entries()) {
    for (let runIndex = 0; runIndex < stage.repeat; runIndex++) {
      output = await runJob({ stage, stageIndex, runIndex }, input);
      if (stage.saveAs === undefined) input = output;
      else saveSideFile(stage.saveAs, output);
    }
  }
  return output;
}
