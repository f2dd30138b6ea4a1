import { percentText } from "../numerals.js";
import { Objection, objectionTo, typedNumber } from "./fields.js";
import { rateText } from "./ledger.js";

/**
 * @typedef {object} SettingData
 * @property {number[]} rates the stops of the base rate's slider, in percent
 * @property {number} ownRate
 * @property {boolean} hasBothClasses
 * @property {string[]} costNames
 * @typedef {import("./ledger.js").Setting} Setting
 */

/**
 * Let the reader set the costs and the base rate, as setting.py does.
 * @param {import("./roles.js").Cast<SettingData>} cast
 */
export function playSetting({ root, player, ledgers: [ledger], data }) {
  const explorer = /** @type {HTMLElement} */ (root.closest(".prw-explorer"));
  const hint = /** @type {HTMLElement} */ (explorer.querySelector("[data-rate-hint]"));
  const savedHint = hint.textContent;

  player.act = (action, fields) => {
    if (action === "reset") return player.fill({ problem: "" });
    const problem = objectionTo(() => {
      const { setting } = ledger;
      ledger.set(
        action === "own_rate" ? { ...setting, rate: null } : readSetting(setting, fields, data),
      );
    });
    player.fill({ problem });
  };
  ledger.listeners.add(() => {
    const [{ rate, costs }, { saved }] = [ledger.setting, ledger];
    const percent = rateText(rate ?? data.ownRate);
    const gaps = data.rates.map((each) => Math.abs(each - Number(percent)));
    const stop = gaps.indexOf(Math.min(...gaps));
    player.fill({
      ...Object.fromEntries(data.costNames.map((name) => [name, String(costs[name] ?? "")])),
      rate: percent,
      stop: String(stop),
      along: percentText(stop / (gaps.length - 1)),
      is_own_rate: String(rate === null),
    });
    const tag =
      saved.rate === null
        ? "At the data's own base rate"
        : `At a base rate of ${rateText(saved.rate)}%`;
    explorer.style.setProperty("--prw-kept", rate === saved.rate ? "none" : `"${tag}"`);
    const opening =
      rate === null ? "At the data's own base rate" : `Expected at a base rate of ${percent}%`;
    hint.textContent =
      rate === saved.rate ? savedHint : `${opening}, except where a tag says otherwise.`;
  });
}

/**
 * @param {Setting} setting
 * @param {Record<string, string>} fields those that have changed
 * @param {SettingData} data
 * @returns {Setting}
 */
function readSetting(setting, fields, { costNames, rates, hasBothClasses }) {
  const costs = { ...setting.costs };
  for (const name of costNames.filter((each) => each in fields)) {
    costs[name] = typedNumber("the cost", fields[name] || "0");
  }
  if (!("rate" in fields || "stop" in fields)) return { ...setting, costs };
  const percent = typedNumber("the base rate", fields.rate ?? String(rates[Number(fields.stop)]));
  if (!hasBothClasses) throw new Objection("The base rate cannot be changed in data of one class.");
  if (percent <= 0 || percent >= 100) {
    throw new Objection("Give the base rate as a percentage above 0 and below 100.");
  }
  return { costs, rate: Number((percent / 100).toPrecision(12)) };
}
