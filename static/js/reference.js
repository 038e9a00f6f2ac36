// Swagger UI's own page starts it with an inline script, which the content security policy forbids.
const reference = document.getElementById("reference");
// Its validator badge would send the schema's address to another site.
SwaggerUIBundle({ domNode: reference, url: reference.dataset.schema, validatorUrl: null, deepLinking: false });
