import { createRequire } from "node:module";

export const PLATFORM_PACKAGE: string = `misplay-${process.platform}-${process.arch}`;

/** The path of the binary that was installed with this package, if one was. */
export function packagedBinary(): string | undefined {
  const file = process.platform === "win32" ? "misplay.exe" : "misplay";
  try {
    return createRequire(__filename).resolve(`${PLATFORM_PACKAGE}/bin/${file}`);
  } catch {
    return undefined;
  }
}
