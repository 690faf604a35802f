// The page's address holds the case, the run and the step.

/** @typedef {{ run?: number, step?: number }} Place What is open of a case. Each has a default. */

/** Starts the name of a case from outside the server's folder. No name from the folder starts with it. */
export const OUTSIDE = "/";

/** @type {(name: string) => string} */
export const labelOf = (name) => (name.startsWith(OUTSIDE) ? name.slice(OUTSIDE.length) : name);

/** @type {(name: string, place?: Place) => string} */
export function addressOf(name, place = {}) {
  const given = Object.entries({ case: name, ...place }).filter(([, value]) => value !== undefined);
  return `#${String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])))}`;
}

/** @type {() => Place & { name?: string }} */
export function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [run, step] = ["run", "step"].map((key) => {
    const number = Number.parseInt(address.get(key) ?? "");
    return Number.isNaN(number) ? undefined : number;
  });
  return { name: address.get("case") ?? undefined, run, step };
}
