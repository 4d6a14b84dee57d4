// Small helpers for the document. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);
/** @param {string} id */
export const select = (id) => find(`#${id}`, HTMLSelectElement);
/** @param {string} id */
export const input = (id) => find(`#${id}`, HTMLInputElement);

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {string} text */
export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** @param {number} count */
export const figure = (count) => count.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Makes a handler that shows why an action failed, unless it was cancelled.
 * @param {(event?: Event) => unknown} action
 * @returns {(event?: Event) => Promise<void>}
 */
export function attempt(action) {
  return async (event) => {
    const notice = byId("error");
    notice.hidden = true;
    try {
      await action(event);
    } catch (error) {
      if (!(error instanceof Error) || error.name === "AbortError") return;
      notice.textContent = sentence(error.message.replace(/ \(try "size".*?\)/, " in Rows and Columns").replace(" or set pairs", ""));
      notice.hidden = false;
      notice.scrollIntoView({ block: "nearest" });
    }
  };
}

/**
 * Makes a button copy some text, and say so for a moment.
 * @param {HTMLButtonElement} control
 * @param {() => string} text
 */
export function copies(control, text) {
  const label = control.textContent;
  control.onclick = attempt(async () => {
    if (!navigator.clipboard) throw new Error("the browser allows copying only on localhost or over HTTPS");
    await navigator.clipboard.writeText(text());
    control.textContent = "Copied";
    setTimeout(() => { control.textContent = label; }, 1200);
  });
}
