import { inspect } from "node:util";

export function traceOf(error: unknown): string {
  return (error instanceof Error && error.stack) || `thrown: ${inspect(error)}`;
}
