// One rating, with a chart of how it came about and the same history as a table.
/** @import {LadderKind, OwnRating, RatingStep} from "../protocol.js" */
import { route } from "../app/address.js";
import { counted, rulesText } from "../app/phrases.js";
import { h, paragraph } from "./dom.js";
import { table, tableRow, wrapping } from "./tables.js";
import { card, details, link, soft } from "./widgets.js";

const FIRST_RATING = 1500;
const CHART = { width: 400, height: 130, left: 42, margin: 10 };

/** @param {LadderKind} kind */
export const ladderText = (kind) => `${kind.bots ? "Bots" : "People"}: ${rulesText(kind)}`;

/** @param {number[]} ratings Oldest first. */
function chart(ratings) {
  const { width, height, left, margin } = CHART;
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const [bottom, top] = [Math.floor((lowest - 1) / 50) * 50, Math.ceil((highest + 1) / 50) * 50];
  const x = (/** @type {number} */ i) => left + ((width - left - margin) * i) / Math.max(1, ratings.length - 1);
  const y = (/** @type {number} */ rating) => margin + ((height - 2 * margin) * (top - rating)) / (top - bottom);
  const level = (/** @type {number} */ rating) => [
    h("line", { x1: left, x2: width - margin, y1: y(rating), y2: y(rating) }),
    h("text", { x: left - 6, y: y(rating) }, rating),
  ];
  const last = ratings.length - 1;
  const label = `The rating went from ${ratings[0]} to ${ratings[last]}. Lowest ${lowest}, highest ${highest}.`;
  return h(
    "svg",
    { class: "chart", role: "img", "aria-label": label, viewBox: `0 0 ${width} ${height}` },
    [bottom, (bottom + top) / 2, top].map(level),
    h("polyline", { points: ratings.map((rating, i) => `${x(i)},${y(rating)}`).join(" ") }),
    h("circle", { cx: x(last), cy: y(ratings[last]), r: 4 }),
  );
}

/** @param {RatingStep} step @param {number} index */
function stepRow({ game, ended_at, opponent, score, rating }, index) {
  const outcome = ["Lost", "Tied", "Won"][score * 2];
  const day = new Date(ended_at).toLocaleDateString();
  return tableRow(index, day, wrapping(opponent), link(outcome, route("game", game)), rating);
}

/** @param {OwnRating} own */
export function ratingCard(own) {
  const { rating, deviation, rank, of, games, history } = own;
  const ratings = history.map((step) => step.rating);
  const rows = history.map(stepRow).reverse();
  return card(
    ladderText(own),
    paragraph(h("b", { class: "rating" }, rating), ` ± ${deviation}`),
    soft(`Rank ${rank} of ${of}, after ${counted(games, "rated game")}.`),
    chart(history.length >= games ? [FIRST_RATING, ...ratings] : ratings),
    details("Game by game", {}, table(`History, ${ladderText(own)}`, ["Day", "Opponent", "Result", "Rating"], rows)),
  );
}
