// Filtering for the modern look.
//
// The atlas holds each image halved again and again in x and in y separately (a ripmap), so a wall
// at a grazing angle can be shrunk across and stay sharp upwards. Each axis picks the copy that has
// about two texels to a pixel, which measured closest to a true average. One bilinear tap then
// covers the pixel. Where a texel is larger than a pixel the tap is nudged, so that the texel is
// flat inside and blended only on its border.

// One ripmap level, along one axis.
struct RipmapLevel {
    start: f32,  // in texels from the image's corner
    length: f32, // in texels
}

// `footprint` is the size of a pixel, as a share of the whole image. The layout is in
// crates/render/src/ripmap.rs.
fn choose_level(size: u32, footprint: f32) -> RipmapLevel {
    let texels = u32(min(footprint, 1.0) * f32(size) * SHARPNESS_BIAS);
    let level = firstLeadingBit(max(texels, 1u));
    let start = 2u * size - ((2u * size) >> level) + RIPMAP_GAP * level;
    return RipmapLevel(f32(start), f32(max(size >> level, 1u)));
}

// Moves a position, in texels, so that a bilinear tap there averages a box `width` texels wide.
fn sharpen(position: f32, width: f32) -> f32 {
    let border = floor(position + 0.5);
    return border + clamp((position - border) / clamp(width, 1e-4, 1.0), -0.5, 0.5);
}

// The atlas coordinate, from the image's corner, of the point `share` of the way across the image.
fn filtered(size: u32, share: f32, footprint: f32) -> f32 {
    let copy = choose_level(size, footprint);
    return copy.start + sharpen(share * copy.length, footprint * copy.length);
}
