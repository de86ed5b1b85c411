import { adoptKeyFromAddress, getKey, isPossibleKey } from "../playground/key.js";

adoptKeyFromAddress();
const spec = await (await fetch("docs/json")).json();
const page = window.SwaggerUIBundle({
  // Requests go to wherever this page came from, a proxy's prefix included.
  spec: { ...spec, servers: [{ url: new URL(".", location.href).href }] },
  dom_id: "#swagger-ui",
  tryItOutEnabled: true,
  onComplete() {
    if (isPossibleKey(getKey() ?? "")) page.preauthorizeApiKey("apiKey", getKey());
  },
});
