// Vite's own overlay would cover the effect, and may have the page reloaded when it is cleared.
const LOOK = `all: initial; position: fixed; inset: auto 12px 12px; z-index: 2147483647;
  max-height: 45vh; overflow: auto; padding: 14px 18px; border-left: 4px solid #ff5d5d;
  border-radius: 6px; background: #1b1b22f2; color: #f0f0f4; box-shadow: 0 4px 24px #0008;
  font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap`;

let banner: HTMLElement | undefined;
let shown = "";

export function showProblems(problems: readonly string[]): void {
  const text = problems.join("\n\n").replaceAll("/@fs/", "/");
  if (text === shown) return;
  shown = text;
  banner?.remove();
  if (!text) return;
  banner = document.createElement("mote-problems");
  banner.role = "alert";
  banner.style.cssText = LOOK;
  const close = Object.assign(document.createElement("button"), { ariaLabel: "Close" });
  close.style.cssText =
    "all: unset; outline: revert; float: right; padding: 0 4px; cursor: pointer";
  close.append("×");
  close.onclick = () => banner?.remove();
  banner.append(close, text);
  document.documentElement.append(banner);
}
