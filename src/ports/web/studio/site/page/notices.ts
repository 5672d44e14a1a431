/** Messages in the corner of the page. */
import { byId, make, messageOf } from "./elements.js";

const NEWS_LASTS = 6000;

export interface Notice {
  text: string;
  /** News goes away by itself, unless it offers something to do. */
  kind?: "news" | "warning" | "error";
  /** A notice takes the place of the last one on its topic. */
  topic?: string;
  actions?: Record<string, () => unknown>;
}

const shown = new Map<string, HTMLElement>();

export function withdraw(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function notify({ text, kind = "news", topic = text, actions = {} }: Notice): void {
  const button = (className: string, label: string, action?: () => unknown) => {
    const element = make("button", className, label);
    element.onclick = () => {
      withdraw(topic);
      if (action) void attempt(action);
    };
    return element;
  };
  const buttons = Object.entries(actions).map(([label, action]) => button("filled", label, action));
  const close = button("close", "×");
  close.ariaLabel = "Dismiss";
  const notice = make(
    "div",
    `notice ${kind}`,
    make("p", "", text),
    close,
    make("div", "actions", ...buttons),
  );
  notice.role = kind === "news" ? "status" : "alert";
  withdraw(topic);
  shown.set(topic, notice);
  byId("notices", HTMLElement).append(notice);
  if (kind === "news" && buttons.length === 0) {
    setTimeout(() => {
      notice.remove();
    }, NEWS_LASTS);
  }
}

/** Runs what the user asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify({ kind: "error", text: messageOf(error) });
  }
}
