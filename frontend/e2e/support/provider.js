// A real OpenID provider, with a sign-in form that takes anyone's word: node provider.js PORT
import { Buffer } from "node:buffer";
import { createServer } from "node:http";
import process from "node:process";
import Provider from "oidc-provider";

const GROUPS = { lena: ["leads"], bo: ["beta-agents", "cyclists"], stranger: ["sales"] };
const FORM = '<form method="post"><input name="login" aria-label="Login"><button>Continue</button></form>';

// Not 127.0.0.1, so that to the browser it is another site, as a real provider is.
const issuer = `http://localhost:${process.argv[2]}`;
const provider = new Provider(issuer, {
  clients: [
    {
      client_id: "grounded",
      client_secret: "a secret",
      // Only a native client's address may have any port, and the server's is not known yet.
      application_type: "native",
      redirect_uris: ["http://127.0.0.1/sign-in/callback"],
    },
  ],
  pkce: { required: () => true },
  claims: { profile: ["preferred_username"], groups: ["groups"] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, id) => ({ accountId: id, claims: () => ({ sub: id, preferred_username: id, groups: GROUPS[id] }) }),
});
const protocol = provider.callback();

async function interact(request, response) {
  if (request.method === "GET") return response.setHeader("Content-Type", "text/html").end(FORM);
  const accountId = Buffer.concat(await request.toArray())
    .toString()
    .replace("login=", "");
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

createServer((request, response) =>
  (request.url.startsWith("/interaction/") ? interact : protocol)(request, response),
).listen(Number(process.argv[2]), "127.0.0.1", () => console.log("ready"));
