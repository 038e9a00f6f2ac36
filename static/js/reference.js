// Swagger UI's own page starts it with an inline script, which the content security policy forbids.
const reference = document.getElementById("reference");
SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: false,
  validatorUrl: null, // its badge would send the schema's address to another site
  syntaxHighlight: false, // its colours are too faint to read
});
