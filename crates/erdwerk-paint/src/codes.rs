//! What can be wrong with a picture file.

erdwerk_source::codes! {
    UNREADABLE_PICTURE = warning "unreadable-picture":
        "A material's texture or a scenario's sky is not a whole PNG, JPEG or BMP file of up to \
         8192 pixels a side. It is drawn as if it were missing.";
    TEXTURES_TOO_LARGE = error "textures-too-large":
        "All textures together may have 2^27 pixels, which is ten times what OpenClonk's have.";
    UNREADABLE_MAP = error "unreadable-map":
        "A map holds one TexMap index for each pixel, so it must be an uncompressed 8-bit BMP, or \
         a PNG with a palette or 8-bit grey. Its colours do not matter. It may have up to 30,000 \
         pixels a side and 2^28 in all.";
    NOT_FILMED = error "not-filmed":
        "A GIF needs at least one picture, and all must have the same size, of up to 65,535 \
         pixels a side.";
}
