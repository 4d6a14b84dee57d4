import { TilestarError } from "./error.js";

/**
 * Writes a request as JSON. Left alone, JSON would turn some values into null, which the engine can take for the
 * blank or for a default, and so answer a question that was not asked.
 * @param {object} request
 */
export function toJSON(request) {
  return JSON.stringify(request, function (key, value) {
    const isGap = value === undefined && Array.isArray(this);
    const isNotFinite = typeof value === "number" && !Number.isFinite(value);
    if (isGap || isNotFinite || typeof value === "function" || typeof value === "symbol") {
      const place = Array.isArray(this) ? `the entry at index ${key}` : key;
      const what = typeof value === "function" ? "a function" : String(value);
      throw new TilestarError(`${place} must not be ${what}`, "bad_input");
    }
    if (typeof value === "bigint") return String(value);
    return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
  });
}
