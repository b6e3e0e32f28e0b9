import { render } from "preact";
import { App } from "./App";
import { quick } from "./library/client";

const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
}

// The tests compare this build's move counts with the native one's.
Object.assign(globalThis, { hunt: quick });
