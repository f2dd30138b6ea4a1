// Numbers that the browser works out, written as numerals.py writes them.

// A value this near to 0 or 1 is off it only by rounding error.
const NOISE = 1e-13;
// So many more digits tell a number that is exactly halfway from one that is nearly so.
const SPARE_DIGITS = 30;

/** @param {number} count */
export function countText(count) {
  if (Number.isNaN(count)) return "undefined";
  if (Math.abs(count - Math.round(count)) <= 1e-9 * Math.abs(count)) return withDecimals(count, 0);
  return Math.abs(count) >= 1 ? withDecimals(count, 1) : String(Number(count.toPrecision(2)));
}

/** @param {number} amount */
export function amountText(amount) {
  if (Number.isNaN(amount)) return "undefined";
  const size = Math.abs(amount);
  const isWhole = size >= 1000 || Math.abs(amount - Math.round(amount)) < 1e-9;
  return withDecimals(amount, isWhole ? 0 : Math.max(decimalsForTwoDigits(size), 2));
}

/** @param {number} value */
export function valueText(value) {
  if (Number.isNaN(value)) return "undefined";
  const size = Math.abs(value);
  if (NOISE < size && size < 1e-6) {
    return value
      .toExponential(1)
      .replace(/^-/, "−")
      .replace(/-(\d)$/, "-0$1");
  }
  if (NOISE < size && size < 0.01) return withDecimals(value, decimalsForTwoDigits(size));
  const isNearOne = 0.9995 <= value && value < 1 - NOISE;
  return withDecimals(value, isNearOne ? decimalsForTwoDigits(1 - value) : 3);
}

/** @param {number} share */
export function shareText(share) {
  const nearestEnd = Math.min(share, 1 - share);
  const isTiny = NOISE < nearestEnd && nearestEnd < 0.001;
  return `${withDecimals(100 * share, isTiny ? decimalsForTwoDigits(100 * nearestEnd) : 1)}%`;
}

/**
 * Write a position for CSS. Undefined is 0.
 * @param {number} share
 */
export function percentText(share) {
  return String(Math.round(Math.min(Math.max(share || 0, 0), 1) * 10_000) / 100);
}

/** @type {Record<string, (value: number) => string>} */
export const WRITERS = {
  count: countText,
  amount: amountText,
  value: valueText,
  percent: percentText,
};

/** @param {number} small */
function decimalsForTwoDigits(small) {
  return 1 - Math.floor(Math.log10(small) + 1e-9);
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function withDecimals(value, decimals) {
  const long = Math.abs(value).toFixed(decimals + SPARE_DIGITS);
  const cut = long.slice(0, -SPARE_DIGITS).replace(/\.$/, "");
  // Python rounds a half to the even digit, where toFixed rounds it up.
  const staysEven = /^50*$/.test(long.slice(-SPARE_DIGITS)) && /[02468]$/.test(cut);
  const digits = staysEven ? cut : Math.abs(value).toFixed(decimals);
  const sign = value < 0 && Number(digits) ? "−" : "";
  return sign + digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
