import type { Limits } from '../sandbox/sandbox.ts';
import type { LabConfig } from './lab.ts';

/** lab.yaml before its defaults are applied. */
export type RawLabConfig = Pick<LabConfig, 'title' | 'steps'> &
  Partial<Omit<LabConfig, 'limits' | 'selftest'>> & {
    limits?: Partial<Limits>;
    selftest?: { solution?: string; cases: string };
  };

const DEFAULT_HDFS_DIRECTORY = '/user/student/streaming';
const DEFAULT_LIMITS: Limits = {
  cpuSeconds: 10,
  wallSeconds: 30,
  memoryMb: 512,
  processes: 128,
  outputMb: 32,
  diskMb: 64,
};

export function applyDefaults({ limits, selftest, ...config }: RawLabConfig): LabConfig {
  const cpuSeconds = limits?.cpuSeconds ?? DEFAULT_LIMITS.cpuSeconds;
  const wallSeconds = Math.max(DEFAULT_LIMITS.wallSeconds, 3 * cpuSeconds);
  return {
    hdfs: DEFAULT_HDFS_DIRECTORY,
    files: {},
    jobs: {},
    ...config,
    limits: { ...DEFAULT_LIMITS, wallSeconds, ...limits },
    ...(selftest && { selftest: { solution: config.solution ?? '', ...selftest } }),
  };
}
