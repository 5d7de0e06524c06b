// A module hook for babylon-mmd, whose imports leave their endings for a bundler to add.
export async function resolve(specifier, context, nextResolve) {
  const tries = ["", ".js", "/index.js"].map((ending) => specifier + ending);
  return Promise.any(tries.map(async (name) => nextResolve(name, { ...context })));
}
