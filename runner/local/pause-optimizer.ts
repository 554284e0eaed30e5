/** A job that runs longer, such as one whose mapper multiplies its input, needs optimized code. */
const MAX_PAUSE_MS = 200;

/**
 * Disables V8's optimizing compiler for at most MAX_PAUSE_MS, and returns a function that enables it. In a short
 * job, its threads take CPU time from the tasks, and the job ends before the optimized code can save any.
 */
export function pauseOptimizer(): () => void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  const resumeOptimizer = (): void => {
    clearTimeout(timer);
    setFlagsFromString('--opt');
  };
  const timer = setTimeout(resumeOptimizer, MAX_PAUSE_MS);
  setFlagsFromString('--no-opt');
  return resumeOptimizer;
}
