// A class list on its way in: the file or paste, the server's reading of it, and the teacher's choices.
import { post } from "./admin.js";
import { changed, notify } from "./state.js";

const MOST_UPLOAD_BYTES = 8 * 1024 * 1024;
const TYPING_PAUSE_MS = 250;

/**
 * The answer to POST /roster?preview=1.
 * @typedef {{line: number, cells: string[], name: string, left_out: string | null}} Row
 * @typedef {{encoding: string, label: string, names: string[]}} EncodingChoice
 * @typedef {{columns: {number: number, heading: string}[], chosen: number[], rows: Row[], notices: string[],
 *   notice_causes: string[], problem: string | null, cause?: string, encodings?: EncodingChoice[]}} Preview
 */

/**
 * Says of each name whether it is new to a class, or gives nothing if that could not be found out.
 * @typedef {(names: string[]) => Promise<boolean[] | undefined>} WhichAreNew
 */

const TICK_COLUMNS = "Tick the columns that make up a name.";

/** @type {Record<string, string>} What the teacher can do on this page, by the cause of a problem or a notice. */
const ADVICE = {
  wrong_encoding: "Press the spelling that is right, or save the list as .xlsx.",
  unclear_columns: TICK_COLUMNS,
  cut_name: TICK_COLUMNS,
  no_pupils: TICK_COLUMNS,
  partial_names: TICK_COLUMNS,
  possible_header: "If it is the header, untick it.",
};

/** @param {string} text The server's sentences. @param {string} [cause] */
const withAdvice = (text, cause = "") => `${text} ${ADVICE[cause] ?? ""}`.trim();

export class RosterImport {
  /** @type {Blob | undefined} */ source;
  /** @type {Preview | undefined} */ preview;
  /** Why there is no preview. */ failure = "";
  /** The pasted text. */ text = "";
  /** The one that the teacher chose, if the file needed one. */ encoding = "";
  /** @type {EncodingChoice[]} They stay on offer, so that a wrong choice can be put right. */ encodings = [];
  /** Counts the times that the file was given up, so that its field is made anew. */ emptied = 0;
  /** @type {number[] | undefined} The teacher's own choice of columns. */ #columns;
  /** @type {Map<number, boolean>} The teacher's own ticks, by line. */ #ticks = new Map();
  /** @type {Promise<void> | undefined} */ #reading;
  #readings = 0;
  /** @type {WhichAreNew | undefined} */ #whichAreNew;
  /** @type {Set<number>} The lines of those who are in the class already. */ #members = new Set();
  /** @type {Set<number>} The lines of those of them to add all the same. */ #namesakes = new Set();
  /** @type {Promise<void> | undefined} */ #comparing;
  #comparisons = 0;
  #comparisonFailed = false;

  /** @param {WhichAreNew} [whichAreNew] For a list that is added to a class, whose members are then passed over. */
  constructor(whichAreNew) {
    this.#whichAreNew = whichAreNew;
  }

  get addsToClass() {
    return this.#whichAreNew !== undefined;
  }

  get isReading() {
    return this.#reading !== undefined;
  }

  get columns() {
    return this.#columns ?? this.preview?.chosen ?? [];
  }

  /** Why the list cannot be used as it stands. */
  get problem() {
    if (this.failure) return this.failure;
    if (this.preview && this.#columns?.length === 0) return TICK_COLUMNS;
    if (this.#comparisonFailed) return "The list could not be compared with the class. Try again.";
    return this.preview?.problem ? withAdvice(this.preview.problem, this.preview.cause) : "";
  }

  get notices() {
    return this.preview?.notices.map((text, index) => withAdvice(text, this.preview?.notice_causes[index])) ?? [];
  }

  /** The ticked names, with those of members. */
  get names() {
    return this.#namesOf(() => true);
  }

  get newNames() {
    return this.#namesOf((row) => !this.isMember(row));
  }

  /** The names of members that the teacher chose to add again, for other pupils. */
  get namesakes() {
    return this.#namesOf((row) => this.isNamesake(row));
  }

  /** @param {Row} row */
  nameOf({ name }) {
    return this.columns.length > 0 ? name : "";
  }

  /** @param {Row} row */
  isTicked(row) {
    return this.nameOf(row) !== "" && (this.#ticks.get(row.line) ?? !row.left_out);
  }

  /** @param {Row} row @param {boolean} ticked */
  tick(row, ticked) {
    this.#ticks.set(row.line, ticked);
    return this.#compare();
  }

  /** @param {Row} row */
  isMember(row) {
    return this.#members.has(row.line);
  }

  /** @param {Row} row */
  isNamesake(row) {
    return this.isMember(row) && this.#namesakes.has(row.line);
  }

  /** @param {Row} row @param {boolean} wanted */
  addAsNamesake(row, wanted) {
    if (wanted) this.#namesakes.add(row.line);
    else this.#namesakes.delete(row.line);
  }

  /** @param {File | undefined} file */
  useFile(file) {
    this.text = "";
    this.#use(file, 0);
  }

  /** @param {string} text */
  useText(text) {
    if (this.source instanceof File) this.emptied++;
    this.text = text;
    this.#use(text.trim() ? new Blob([text]) : undefined, TYPING_PAUSE_MS);
  }

  clear() {
    this.emptied++;
    this.useFile(undefined);
  }

  /** Columns are joined in the order in which they are picked. @param {number} number @param {boolean} picked */
  pickColumn(number, picked) {
    this.#columns = this.columns.filter((each) => each !== number).concat(picked ? [number] : []);
    this.#read(0);
  }

  /** @param {string} encoding */
  useEncoding(encoding) {
    this.encoding = encoding;
    this.#read(0);
  }

  /**
   * @returns {Promise<string[] | undefined>} The names to add, in the list's order: those that are new, and the chosen
   *   namesakes. None without a list, and nothing once a problem is shown.
   */
  async finish() {
    while (this.#reading) await this.#reading;
    this.#compare(); // The class may have changed since the preview.
    while (this.#comparing) await this.#comparing;
    if (this.#comparisonFailed) return void notify(this.problem);
    if (this.problem) return void notify(`Fix the list first, or clear it. ${this.problem}`);
    if (this.source && this.names.length === 0) return void notify("No name on the list is ticked.");
    const names = this.#namesOf((row) => !this.isMember(row) || this.isNamesake(row));
    if (this.source && names.length === 0) return void notify("Everyone on the list is in the class already.");
    return names;
  }

  get #tickedRows() {
    return this.preview?.rows.filter((row) => this.isTicked(row)) ?? [];
  }

  /** @param {(row: Row) => boolean} test */
  #namesOf(test) {
    return this.#tickedRows.filter(test).map((row) => this.nameOf(row));
  }

  /** Finds out which rows are members. A member matches only one row, so any tick can change that. */
  #compare() {
    if (!this.#whichAreNew) return undefined;
    const number = ++this.#comparisons;
    const rows = this.#tickedRows;
    const answer = rows.length > 0 ? this.#whichAreNew(this.names).catch(() => undefined) : Promise.resolve([]);
    this.#comparing = answer.then((areNew) => {
      if (number !== this.#comparisons) return;
      this.#comparisonFailed = areNew?.length !== rows.length;
      this.#members = new Set(rows.filter((_, index) => areNew?.[index] === false).map((row) => row.line));
      this.#comparing = undefined;
    });
    return this.#comparing;
  }

  /** @param {Blob | undefined} source @param {number} pauseMs */
  #use(source, pauseMs) {
    this.source = source;
    this.encoding = "";
    this.encodings = [];
    this.#namesakes.clear();
    this.#columns = undefined;
    this.#ticks.clear();
    if (pauseMs === 0) this.preview = undefined;
    this.#read(pauseMs);
  }

  /** Only the latest reading counts. @param {number} pauseMs */
  #read(pauseMs) {
    const number = ++this.#readings;
    this.#reading = new Promise((resolve) => setTimeout(resolve, pauseMs)).then(async () => {
      const outcome = number === this.#readings ? await this.#ask() : undefined;
      if (number !== this.#readings) return;
      this.failure = typeof outcome === "string" ? outcome : "";
      this.preview = typeof outcome === "string" ? undefined : outcome;
      this.encodings = this.preview?.encodings ?? this.encodings;
      await this.#compare();
      if (number === this.#readings) this.#reading = undefined;
      changed();
    });
  }

  /** @returns {Promise<Preview | string | undefined>} A string says why the list cannot be read. */
  async #ask() {
    if (!this.source) return undefined;
    const subject = this.source instanceof File ? `${this.source.name}: ` : "";
    if (this.source.size > MOST_UPLOAD_BYTES) return `${subject}The file is larger than 8 MiB.`;
    const columns = this.#columns?.length ? `&columns=${this.#columns.join(",")}` : "";
    const response = await post(
      `roster?preview=1${columns}${this.encoding && `&encoding=${this.encoding}`}`,
      this.source,
    );
    const answer = response.ok ? response.json() : response.text().then((text) => subject + text.trim());
    return answer.catch(() => "The server could not be reached.");
  }
}
