// The WebSocket of a match, and its link in the address.

import { largestMessage } from "./cub3d.js";

const MARK = "#join=";

/** Whether the address is the link of a match. */
export function isAtMatch() {
  return location.hash.startsWith(MARK);
}

export class MatchSocket {
  #page;
  /** @type {WebSocket | undefined} */
  #socket;
  /** What was sent before the socket had opened. @type {Uint8Array<ArrayBuffer>[]} */
  #unsent = [];
  /** The link that the address was last made to show. @type {string | undefined} */
  #shownLink;

  /** @param {import("./cub3d.js").Page} page */
  constructor(page) {
    this.#page = page;
  }

  /**
   * The page may connect only to where it came from. Any other host serves a page of its own.
   * @param {string} link
   * @param {string} socketUrl
   */
  connect(link, socketUrl) {
    this.hangUp();
    if (new URL(".", link).href !== new URL(".", location.href).href) {
      location.assign(link);
      return;
    }
    const socket = new WebSocket(socketUrl);
    socket.binaryType = "arraybuffer";
    let reason = "no cub3d game answers at this address";
    socket.onopen = () => {
      reason = "the connection to the host was lost";
      this.#unsent.splice(0).forEach((message) => socket.send(message));
    };
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer && data.byteLength <= largestMessage()) {
        this.#page.receive(new Uint8Array(data));
      } else {
        this.#page.disconnected("the host sent something that this page cannot read");
      }
    };
    socket.onclose = () => this.#page.disconnected(reason);
    this.#socket = socket;
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(message);
    } else if (this.#socket?.readyState === WebSocket.CONNECTING) {
      this.#unsent.push(message);
    }
  }

  hangUp() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.#unsent = [];
  }

  /** Keeps the link in the address for as long as the match lasts, so that a reload joins again. */
  showLink() {
    const link = this.#page.matchLink;
    if (link === this.#shownLink) {
      return;
    }
    this.#shownLink = link;
    document.body.classList.toggle("is-in-match", link !== undefined);
    if (link === undefined ? isAtMatch() : this.#socket) {
      const address = new URL(location.href);
      address.hash = link ? new URL(link).hash : "";
      history.replaceState(history.state, "", address);
    }
  }
}
