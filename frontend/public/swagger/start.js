// Without `validatorUrl: null`, Swagger UI sends the document's address to another host.
window.SwaggerUIBundle({ url: "/openapi.json", dom_id: "#swagger", validatorUrl: null, deepLinking: true });
