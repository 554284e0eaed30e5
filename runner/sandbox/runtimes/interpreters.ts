const INTERPRETER =
  /^(python|pypy|node|nodejs|deno|bun|ruby|perl|php|lua|luajit|[gmn]?awk|(ba|da|k|z)?sh|java|scala|groovy|Rscript|julia|tclsh|go)[\d.]*$/;

/** Whether the command `name` is a well-known interpreter. If one is not installed, that is the machine's error. */
export function isInterpreter(name: string): boolean {
  return INTERPRETER.test(name);
}
