// Who the analyst is: a name of their own choosing, or that of the key they signed in with.

import { call } from "./api.js";
import { h } from "./dom.js";
import { ask, button, dialog, field, form } from "./widgets.js";

export function signInPage() {
  async function signIn({ key }) {
    localStorage.setItem("key", key.trim());
    await call("HealthService/GetInstallation").catch((error) => {
      localStorage.removeItem("key");
      throw error;
    });
    location.reload();
  }
  const key = h("input", { name: "key", type: "password", required: true, pattern: "[ -~]+", autocomplete: "current-password" });
  const fields = [field("Your key", key, "An administrator makes one with `tocsin keys create`."), h("button.primary", "Sign in")];
  return { title: "Sign in", content: h("section.card.sign-in", h("h1", "Sign in"), form(signIn, fields)) };
}

export function accountMenu({ user, locked }) {
  if (!locked) {
    const name = h("input", { name: "name", value: user, required: true, maxlength: 100 });
    return ask("Your name", field("Name", name, "Triage, corrections and labels are recorded under it."), "Save", ({ name }) => {
      localStorage.setItem("user", name.trim());
      location.reload();
    });
  }
  const signOut = () => {
    localStorage.removeItem("key");
    location.reload();
  };
  const element = dialog(`Signed in as ${user}`, h("div.actions", localStorage.getItem("key") && button("Sign out", signOut), button("Close", () => element.close())));
}
