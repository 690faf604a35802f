// The layout of a view that the viewer knows nothing about.

import { Numeral } from "#shell.js";

/** @type {(value: Json | undefined) => value is Scalar | undefined} */
export const isScalar = (value) => typeof value !== "object" || value === null || value instanceof Numeral;

/** @type {(value: Json | undefined) => value is JsonObject} */
export const isObject = (value) => !isScalar(value) && !Array.isArray(value);

/** @type {(value: Json | undefined, path: Path) => Json | undefined} */
export function at(value, path) {
  return path.reduce((outer, key) => {
    if (Array.isArray(outer)) return outer[Number(key)];
    return isObject(outer) && Object.hasOwn(outer, key) ? outer[key] : undefined;
  }, value);
}

/** @type {(values: (Json | undefined)[]) => string[]} Every key or index that one of them has. */
export function keysOf(values) {
  return [...new Set(values.flatMap((value) => (isScalar(value) ? [] : Object.keys(value))))];
}

/** @type {(frames: Frame[], path: Path) => (Json | undefined)[]} What either column ever has at `path`. */
export const allAt = (frames, path) => frames.flatMap(({ views }) => views.map((view) => at(view, path)));

/** @type {(value: Json | undefined) => boolean} */
export const isNested = (value) => !isScalar(value) && !Object.values(value).every(isScalar);

/** @type {Skin} Each key is a row, and each key that holds tables or lists is a section, unless it is a board. */
export const plainSkin = {
  piece: () => undefined,
  sections(frame, _frames, isABoard) {
    /** @type {(path: Path) => Section["rows"]} */
    const rowsOf = (path) => keysOf(allAt([frame], path)).map((key) => ({ label: key, paths: [[...path, key]] }));
    const rows = rowsOf([]);
    if (rows.length === 0 || isABoard([]))
      return [{ title: "View", badges: [], rows: [{ label: "value", paths: [[]] }] }];
    const keys = rows.map((row) => row.label);
    const nested = keys.filter((key) => allAt([frame], [key]).some(isNested) && !isABoard([key]));
    return [
      { title: "View", badges: [], rows: rows.filter((row) => !nested.includes(row.label)) },
      ...nested.map((key) => ({ title: key, badges: [], rows: rowsOf([key]) })),
    ];
  },
};
