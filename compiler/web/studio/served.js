// Starts the studio in a page that `warcodex studio` has served.
import { Studio } from "./app.js";

const token = new URLSearchParams(location.search).get("token") ?? "";

new Studio({
  send(url, body) {
    const address = new URL(url, location.origin);
    address.searchParams.set("token", token);
    return fetch(address, body && { method: "POST", body });
  },
  // Built pages have a key of their own in their address, and must not learn the token.
  open: (url) => void open(url, "_blank", "noopener,noreferrer"),
});
