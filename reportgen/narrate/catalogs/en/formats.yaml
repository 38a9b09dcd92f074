junit.built: The report was built. No gate checked the model, so this pass says nothing about how good it is.
warning.pdf_markup: "The PDF is not quite as asked. WeasyPrint says: {cause}. Check `output.logo` and `output.templates`."
warning.no_pdf: "The PDF was left out, because the Pango library is missing. Install it with: {command}"
