// The messages between the page and its worker, and the JSON that `engine/src` writes. A number
// that may exceed 2^53 is a string of digits, since JavaScript would round it.

/** The engine is built twice. The first view needs only the light module. */
export type ModuleName = "light" | "heavy";

/** The reply to each question, by the question's name. */
export interface Replies {
  /** This is the JSON of `jimmy explain --tests --json`, which docs/commands.md describes. */
  explain: {
    n: string;
    jimmy: boolean;
    isComposite: boolean;
    reason: "one" | "prime" | "probable-prime" | "pseudoprime" | "even" | "residue";
    /** 2^(n-1) mod n, if the reason is "residue". */
    residue: string | null;
    /** The prime factors, ascending and with repeats. */
    factors: string[];
    /** Composite factors that could not be split, and a factor that is only probably prime. */
    unsplit?: string[];
    unproved?: string | null;
    /** How many shuffles first restore the deck, or null if that needs unknown factors. */
    order: string | null;
    tests: { kind: string; passes: boolean }[];
  };
  judge: {
    /** How many answers there are. Their text is the attachment. */
    answers: number;
    /** The line of the first word after the -1 that ends the input, if there is such a word. */
    ignoredFrom: number | null;
    hasComments: boolean;
    /** The bad word that ended the input early, if there was one. */
    faults: Refusal[];
  };
  cases: {
    count: number;
    min: string;
    max: string;
    /** How many of the numbers are answered as primes without a proof. */
    probablePrimes: number;
    input: string;
    answers: string;
  };
  mark: {
    /** The first wrong line of the output, or null if the output is right. */
    wrong: {
      line: number;
      /** These are fields of `jimmy check --json`, which docs/check.md describes. */
      failure: Record<"verdict" | "n" | "expected" | "given" | "detail" | "why", string | null>;
      /** If the output seems to be in another format, the field values that select that format. */
      fitting: Fields | null;
    } | null;
  };
  /** The text of each file, by its name. */
  folder: { files: Fields };
  witness: {
    /** `n` is the least composite that passes every base, or null if none up to `stop` does. */
    finding: { n: string | null; factors: string[]; stop: string };
    /** A base that is a multiple of `n`. Programs skip such a base, so `n` passes it. */
    skippedBase: string | null;
  };
  moves: {
    /** The label of each move of the shuffle, or of the journey. */
    moves: string[];
    /** How many repetitions of all the moves restore the deck. */
    period: string;
    /** The numbers in the fields "follow" and "to". An invalid one is null, and is in `faults`. */
    followed: number | null;
    target: number | null;
    faults: Refusal[];
  };
  deck: {
    /** The position of each card, card 1 first. */
    positions: number[];
    /** The followed card's last few positions. */
    trail: number[];
  };
  play: {
    cards: number[];
    ranks: number;
    /** A hit on the call 3 is 3, a miss on that call is -3, and a discard is 0. */
    calls: number[];
    won: boolean;
    score: number;
    /** Whether the text had several lines that are each a whole deck. They were joined into one. */
    isJoined: boolean;
    hasComments: boolean;
    /** The first few reformed decks, of the `reformedCount` that were followed. */
    reformed: string[];
    reformedCount: number;
    /**
     * Where the reformed decks lead. Either a deck is lost after `reforms` reforms, or a cycle of
     * `cycle` decks is entered after `preperiod` reforms. All three are null if neither happened.
     */
    fate: { reforms: number | null; preperiod: number | null; cycle: number | null };
  };
  deal: { deck: string };
  /** The deck is null if no deck wins. */
  win: { deck: string | null };
}

export type Ask = keyof Replies;

/** What is known about a question before its reply. Each notice from the engine updates some fields. */
export interface Progress {
  /** How much of the work is done. For a search, this is of its current stage. */
  percent?: number;
  /** The bases of a witness set, as they were read. */
  bases?: string[];
  /** No composite up to this number passes the bases. */
  proved?: string;
  /** The least composite found so far that passes the bases. */
  known?: string | null;
}

/** The text of each field of a form, by the field's name. */
export type Fields = Record<string, string>;

/** Why a question was refused. `field` names the field at fault, and is absent if none is. */
export interface Refusal {
  field?: string;
  message: string;
}

export interface Answer<Reply> {
  reply: Reply;
  /** A text that may be too long for JSON, as UTF-8. */
  attachment: Uint8Array<ArrayBuffer>;
}

export type Outcome = Answer<unknown> | { refusal: Refusal };

export interface ToWorker {
  moduleName: ModuleName;
  module: WebAssembly.Module;
  /** The form's fields, and the question's name as `ask`. */
  fields: Fields;
  longText: Uint8Array;
}

export type FromWorker = Outcome | { notice: Progress };
