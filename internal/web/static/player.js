// The controls that play, step and scrub through a solution or a search.

import { byId, figure, find } from "./dom.js";

export class Player {
  #range;
  #count;
  #toggle;
  #speed;
  #interval;
  #show;
  #timer = 0;

  /**
   * @param {string} id of the element that holds it
   * @param {number} interval the milliseconds of a step at normal speed
   * @param {(step: number) => void} show
   */
  constructor(id, interval, show) {
    const root = byId(id);
    root.append(find("#player", HTMLTemplateElement).content.cloneNode(true));
    const control = (/** @type {string} */ name) => find(`[data-to=${name}]`, HTMLButtonElement, root);
    this.#interval = interval;
    this.#show = show;
    this.#range = find("input", HTMLInputElement, root);
    this.#count = find("span", HTMLElement, root);
    this.#speed = find("select", HTMLSelectElement, root);
    this.#toggle = control("play");
    this.#toggle.onclick = () => (this.#timer ? this.pause() : this.#play());
    this.#range.oninput = () => this.jump(this.step);
    control("first").onclick = () => this.jump(0);
    control("back").onclick = () => this.jump(this.step - 1);
    control("next").onclick = () => this.jump(this.step + 1);
    control("last").onclick = () => this.jump(this.#last);
  }

  get step() {
    return this.#range.valueAsNumber;
  }

  get #last() {
    return Number(this.#range.max);
  }

  /** @param {number} last the number of steps */
  reset(last) {
    this.#range.max = String(last);
    this.jump(0);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.#go(step);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#toggle.textContent = "Play";
  }

  /** @param {number} step */
  #go(step) {
    this.#range.valueAsNumber = step; // which keeps it in range
    this.#count.textContent = `${figure(this.step)} of ${figure(this.#last)}`;
    this.#show(this.step);
  }

  #play() {
    this.#toggle.textContent = "Pause";
    this.#go(this.step === this.#last ? 0 : this.step + 1);
    if (this.step === this.#last) return this.pause();
    this.#timer = setTimeout(() => this.#play(), this.#interval / Number(this.#speed.value));
  }
}
