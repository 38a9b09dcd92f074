warning:
  hidden_files:
    one: "{n} file was left out, because its name or its folder's starts with “_” or “.”, as unfinished work does: “{file}”. To read it, spell out that name in `files`."
    other: "{n} files were left out, because their names or their folders' start with “_” or “.”, as unfinished work does. The first is “{file}”. To read them, spell out that name in `files`."
  file_grew: “{file}” grew while it was being read, so its newest rows may be missing. Build the report again once the job that writes it has finished.
  field_absent: No record in “{file}” has the field “{column}”, which the files beside it have. It was read as empty there.
  error_cells:
    one: "{n} cell in “{file}” shows the error {text}, and was read as empty. An empty prediction is no answer, and a row with an empty truth is left out."
    other: "{n} cells in “{file}” show an error such as {text}, and were read as empty. An empty prediction is no answer, and a row with an empty truth is left out."
