"use strict";

const docs = document.getElementById("docs");

SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.schema,
  defaultModelsExpandDepth: 0,
  // Swagger's default is to send the document's address to an online validator.
  validatorUrl: null,
  // Highlighting needs inline styles, which the Content-Security-Policy forbids.
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = docs.dataset.csrf;
    return request;
  },
});
