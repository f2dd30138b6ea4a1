import { unzip } from "./gzip.js";

/** The text of a panel's slots at every stop of one control. */
export class Table {
  /** @param {Record<string, string[]>} columns */
  constructor(columns = {}) {
    this.columns = columns;
    this.stops = (columns.position ?? []).map(Number);
  }

  /** @param {BlobPart} packed gzipped JSON: a table for each control that the panel follows */
  static async unpack(packed) {
    /** @type {Record<string, string[]>[]} */
    const tables = JSON.parse(await unzip(packed));
    return tables.map((columns) => new Table(columns));
  }

  /**
   * Give the frame at a stop.
   * @param {number} stop
   */
  at(stop) {
    const columns = Object.entries(this.columns);
    return Object.fromEntries(columns.map(([name, texts]) => [name, texts[stop]]));
  }

  /**
   * Find the stop at the least distance; among equals, the one with the shortest number.
   * @param {(stop: number) => number} distance
   */
  nearest(distance) {
    const texts = this.columns.position;
    let [best, least] = [0, Number.POSITIVE_INFINITY];
    this.stops.forEach((_, stop) => {
      const gap = distance(stop);
      if (gap < least || (gap === least && texts[stop].length < texts[best].length)) {
        [best, least] = [stop, gap];
      }
    });
    return best;
  }

  /** @param {number} value */
  nearestTo(value) {
    return this.nearest((stop) => Math.abs(this.stops[stop] - value));
  }

  /**
   * Count stops from a value that need not be on one. There is no stop past either end.
   * @param {number} value
   * @param {number} steps
   * @returns {number | null}
   */
  stepFrom(value, steps) {
    const last = this.stops.length - 1;
    const next =
      steps > 0
        ? this.stops.findIndex((stop) => stop > value)
        : this.stops.findLastIndex((stop) => stop < value);
    return next < 0 ? null : Math.min(Math.max(next + steps - Math.sign(steps), 0), last);
  }
}
