// What the generated marker codec builds on. It imports nothing from the project.

/** How a marker holds its value. `text` is what stands between its name and its closing bracket. */
interface MarkerForm<Value> {
  absent: Value;
  /** Gives undefined if the text is no such value. `earlier` matters if a marker stands twice. */
  read: (text: string, earlier: Value) => Value | undefined;
  /** Gives undefined if the marker is to be left out. */
  write: (value: Value) => string | undefined;
}

export const flag: MarkerForm<boolean> = {
  absent: false,
  read: (text) => text === "" || undefined,
  write: (isSet) => (isSet ? "" : undefined),
};

export const ids: MarkerForm<number[]> = {
  absent: Object.freeze([]) as never[],
  read: (text, earlier) =>
    /^ #\d{1,15}(?:(?:, ?| )#\d{1,15})*$/.test(text)
      ? [...new Set([...earlier, ...(text.match(/\d+/g) ?? []).map(Number)])]
      : undefined,
  write: (list) => [...new Set(list)].map((id) => ` #${id}`).join("") || undefined,
};

export function matching(
  pattern: RegExp,
  isValid: (value: string) => boolean = () => true,
): MarkerForm<string | undefined> {
  return {
    absent: undefined,
    read: (text) => (pattern.test(text) && isValid(text.slice(1)) ? text.slice(1) : undefined),
    write: (words) => words && ` ${words}`,
  };
}

export const day = matching(/^ \d{4}-\d\d-\d\d$/, (date) =>
  new Date(date).toJSON()?.startsWith(date),
);

export interface MarkerCodec<Markers> {
  /** Takes the markers off the start of a text, in whatever order they stand. */
  parse: (text: string) => { markers: Markers; words: string };
  format: (markers: Partial<Markers>, words: string) => string;
}

const BRACKETS = /^\[([a-z]+)([^\]]*)\] ?/;

export function markerCodecOf<Markers extends object>(
  forms: { [Name in keyof Markers]: MarkerForm<Markers[Name]> },
): MarkerCodec<Markers> {
  const names = Object.keys(forms) as (keyof Markers & string)[];
  const absent = Object.fromEntries(names.map((name) => [name, forms[name].absent])) as Markers;
  return {
    parse(text) {
      const markers = { ...absent };
      for (let words = text; ; ) {
        const [whole = "", found, held = ""] = BRACKETS.exec(words) ?? [];
        const name = names.find((one) => one === found);
        const value = name && forms[name].read(held, markers[name]);
        if (!name || !value) return { markers, words };
        markers[name] = value;
        words = words.slice(whole.length);
      }
    },
    format(markers, words) {
      const written = names.map((name) => {
        const held = forms[name].write(markers[name] ?? absent[name]);
        return held === undefined ? "" : `[${name}${held}]`;
      });
      return [...written, words].filter(Boolean).join(" ");
    },
  };
}
