/** The list is fixed, so that two assistants file a fact alike. */
export const TOPICS = ["housing", "money", "work", "health", "family", "legal"] as const;
export type Topic = (typeof TOPICS)[number];

/** In place of a topic, a date or an interval: there is none. */
export const NONE = "none";

/** What a memory can be filed under, in the order in which lists show them. */
export const TOPICS_AND_NONE = [...TOPICS, NONE] as const;
export type TopicOrNone = (typeof TOPICS_AND_NONE)[number];

export const TOPIC_NAMES: Record<TopicOrNone, string> = {
  housing: "Housing",
  money: "Money",
  work: "Work",
  health: "Health",
  family: "Family",
  legal: "Legal",
  [NONE]: "No topic",
};
