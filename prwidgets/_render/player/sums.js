// Slots that depend on two controls, added up and written as sums.py and numerals.py do.

// A value this near to 0 or 1 is off it only by rounding error.
const NOISE = 1e-13;

/** @type {Record<string, (value: number) => string>} */
export const WRITERS = {
  count(count) {
    if (Math.abs(count - Math.round(count)) <= 1e-9 * Math.abs(count))
      return withDecimals(count, 0);
    return Math.abs(count) >= 1 ? withDecimals(count, 1) : String(Number(count.toPrecision(2)));
  },
  amount(amount) {
    const size = Math.abs(amount);
    const isWhole = size >= 1000 || Math.abs(amount - Math.round(amount)) < 1e-9;
    return withDecimals(amount, isWhole ? 0 : Math.max(decimalsForTwoDigits(size), 2));
  },
  value(value) {
    if (NOISE < value && value < 0.01) return withDecimals(value, decimalsForTwoDigits(value));
    const isNearOne = 0.9995 <= value && value < 1 - NOISE;
    return withDecimals(value, isNearOne ? decimalsForTwoDigits(1 - value) : 3);
  },
  percent: (share) => String(Math.round(Math.min(Math.max(share, 0), 1) * 10_000) / 100),
};

/**
 * @param {Record<string, string>} sums how each slot is written
 * @param {import("./slots.js").Slots} slots which hold the parts
 */
export function addedUp(sums, slots) {
  return Object.fromEntries(
    Object.entries(sums).map(([slot, how]) => {
      return [slot, WRITERS[how](Number(slots[`${slot}_a`]) + Number(slots[`${slot}_b`]))];
    }),
  );
}

/** @param {number} small */
function decimalsForTwoDigits(small) {
  return 1 - Math.floor(Math.log10(small) + 1e-9);
}

/**
 * @param {number} value
 * @param {number} decimals
 */
function withDecimals(value, decimals) {
  const digits = Math.abs(value).toFixed(decimals);
  const sign = value < 0 && Number(digits) ? "−" : "";
  return sign + digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
