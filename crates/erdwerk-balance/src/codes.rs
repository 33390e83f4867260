//! What can be wrong with a table that comes back from a spreadsheet.

erdwerk_source::codes! {
    BAD_TABLE = error "bad-table":
        "A CSV file needs a header with the column `id`, and then a row for each object or gun \
         that it changes. Each value must be one that its field takes. While there is an error, \
         nothing is imported.";
    UNKNOWN_COLUMN = warning "unknown-column":
        "No field of an object or a gun has this name, so the column is passed over. It may hold \
         your own notes or formulas.";
}
