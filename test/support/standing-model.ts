// What is true on a day, worked out slowly from the log's text, with none of the product's code.
const DAY_MS = 86_400_000;
const dayAt = (time: number) => new Date(time).toISOString().slice(0, 10);
export const addDays = (day: string, days: number) => dayAt(Date.parse(day) + days * DAY_MS);
const daysApart = (one, other) => Math.abs(Date.parse(one) - Date.parse(other)) / DAY_MS;

function addMonths(day: string, months: number) {
  const [year, month, date] = day.split("-").map(Number);
  const lastOfMonth = Date.UTC(year, month + months, 0);
  return dayAt(Math.min(Date.UTC(year, month - 1 + months, date), lastOfMonth));
}

/** The first date of a repeating memory that is not before `today`. */
function nextRepeat({ until, every }, today: string) {
  const [, count = "1", unit] = /^(?:(\d+) )?(week|month|quarter|year)s?$/.exec(every) ?? [];
  for (let units = 0; ; units += Number(count)) {
    const months = { month: 1, quarter: 3, year: 12 }[unit];
    const day = months ? addMonths(until, units * months) : addDays(until, units * 7);
    if (day >= today) return day;
  }
}

export function parseLine(line: string) {
  const [, id, date, markers, words] = /^#(\d+) (\S+) ((?:\[[^\]]*\] ?)*)(.*)$/.exec(line) ?? [];
  const value = (name: string) => new RegExp(`\\[${name} ([^\\]]*)\\]`).exec(markers)?.[1];
  const ids = (name: string) => (value(name)?.match(/\d+/g) ?? []).map(Number);
  return {
    id: Number(id),
    line,
    date,
    words,
    pin: markers.includes("[pin]"),
    past: markers.includes("[past]") || (markers.includes("[notpast]") ? false : undefined),
    until: value("until"),
    from: value("from"),
    every: value("every"),
    topic: value("topic"),
    replaces: ids("replaces"),
    withdraws: ids("withdraws"),
    restores: ids("restores"),
    labels: ids("labels"),
    isFact: !/\[(withdraws|restores|labels) /.test(markers),
  };
}

type Entry = ReturnType<typeof parseLine>;

/** All that `step` leads to from `start`, itself included, oldest first. */
function reach(start: Entry, step: (entry: Entry) => Entry[]) {
  const found = new Set([start]);
  for (const entry of found) for (const next of step(entry)) found.add(next);
  return [...found].sort((one, other) => one.id - other.id);
}

/** With `isLookingBack`, `today` is an earlier day, and what was noted since is left out. */
export function standingOn(lines: string[], today: string, isLookingBack = false) {
  const log = lines.map(parseLine);
  const facts = log.filter(({ isFact }) => isFact);
  const replacers: Entry[][] = log.map(() => []);
  const parents = (entry) => facts.filter(({ id }) => replacers[id].includes(entry));
  const children = (entry) => replacers[entry.id];
  const sameWords = (step) => (entry) => step(entry).filter(({ words }) => words === entry.words);
  const twins = (entry) =>
    reach(
      entry,
      sameWords((one) => [...parents(one), ...children(one)]),
    );

  const withdrawn = new Set<Entry>();
  const topics = new Map<Entry, string>();
  const setTopic = (entry, topic) => twins(entry).forEach((one) => topics.set(one, topic));
  for (const entry of log) {
    for (const id of entry.replaces) replacers[id].push(entry);
    // A change that is still to come replaces a restatement too.
    for (const change of sameWords(parents)(entry).flatMap(children)) {
      const live = reach(change, children).filter((one) => !withdrawn.has(one));
      const isComing = live.length > 0 && live.every(({ from }) => from > entry.date);
      if (isComing && !live.includes(entry)) replacers[entry.id].push(change);
    }
    if (sameWords(parents)(entry).some((one) => withdrawn.has(one))) {
      for (const one of twins(entry)) withdrawn.add(one);
    }
    if (entry.isFact) setTopic(entry, entry.topic ?? "none");
    for (const id of entry.topic ? entry.labels : []) setTopic(log[id], entry.topic);
    for (const one of entry.withdraws.flatMap((id) => twins(log[id]))) withdrawn.add(one);
    for (const one of entry.restores.flatMap((id) => twins(log[id]))) withdrawn.delete(one);
  }

  const dayOf = (entry) => entry.from ?? entry.date;
  const exists = (entry) => !isLookingBack || entry.date <= today || dayOf(entry) <= today;
  const later = (entry) => reach(entry, children).filter((one) => one !== entry && exists(one));
  const liveLater = (entry) => later(entry).filter((one) => !withdrawn.has(one));
  const isNotYet = (entry) => entry.from > today;
  const isCancelled = (entry) =>
    liveLater(entry).some(({ id, date }) => id > entry.id && date < entry.from);
  const inEffect = (entry) => !isNotYet(entry) && !isCancelled(entry);
  const isReplaced = (entry) => isCancelled(entry) || liveLater(entry).some(inEffect);
  const current = facts.filter((one) => exists(one) && !withdrawn.has(one) && !isReplaced(one));
  const currentVersions = (entry) => liveLater(entry).filter((one) => current.includes(one));

  const labelsOf = (entry) => [entry, ...log.filter(({ labels }) => labels.includes(entry.id))];
  const topicOf = (entry) => topics.get(entry);
  const isPast = (entry) =>
    labelsOf(entry).findLast((one) => one.past !== undefined && exists(one))?.past ?? false;
  const isPinned = (entry) => entry.pin && !isPast(entry);

  function marksOf(entry: Entry) {
    const [first] = reach(
      entry,
      sameWords(({ replaces }) => replaces.map((id) => log[id])),
    );
    const firstNoted = first !== entry && `first noted ${first.date}`;
    const versions = currentVersions(entry);
    if (isReplaced(entry)) {
      const begun = versions.filter(inEffect);
      return [firstNoted, `replaced by #${(begun.at(-1) ?? versions.at(-1)).id}`];
    }
    const [change] = versions.toSorted((one, other) => one.from.localeCompare(other.from));
    const hasGoneBy = entry.until < today && !isPast(entry);
    const overruled = [
      entry.topic && entry.topic !== topicOf(entry) && `topic ${topicOf(entry)}`,
      entry.past && !isPast(entry) && "not past",
    ].filter(Boolean);
    return [
      firstNoted,
      overruled.length > 0 && `relabelled: ${overruled.join(", ")}`,
      isNotYet(entry) && "not yet",
      change && `changes ${change.from}: #${change.id}`,
      hasGoneBy && (entry.every ? `next ${nextRepeat(entry, today)}` : "date passed"),
      later(entry).length > 0 && liveLater(entry).length === 0 && "correction withdrawn",
    ];
  }

  /** The line as it is shown, with its marks in alphabetical order. */
  function lineOf(entry: Entry) {
    if (withdrawn.has(entry)) return `#${entry.id} ${entry.date} (withdrawn)`;
    const marks = entry.isFact ? marksOf(entry).filter(Boolean) : [];
    return [entry.line, ...marks.map((mark) => `(${mark})`).sort()].join(" ");
  }

  /** Lower for what has the better claim to a place among the dates; Infinity for no claim. */
  function dueRank(entry: Entry) {
    if (isPast(entry)) return Infinity;
    const due = entry.every ? nextRepeat(entry, today) : entry.until;
    const near = [isNotYet(entry) && entry.from, due].filter(
      (day) => day && day >= addDays(today, -60) && day <= addDays(today, 90),
    );
    return (
      Math.min(...near.map((day) => daysApart(day, today))) +
      (entry.every && !isNotYet(entry) ? 1000 : 0)
    );
  }

  const history = (entry) =>
    reach(entry, (one) => (one === entry ? [...reach(one, parents), ...later(one)] : []));
  return {
    log,
    facts,
    current,
    withdrawn,
    currentVersions,
    twins,
    history,
    dayOf,
    topicOf,
    isPast,
    isPinned,
    lineOf,
    dueRank,
  };
}

export type Standing = ReturnType<typeof standingOn>;
