//! Reading what graphics drivers say of a test.

/// Whether a message of wgpu's is a fault that Vulkan's validation layers or GL have found.
pub fn is_driver_complaint(message: &str) -> bool {
    /// Layers from before 2023 do not know WGSL, which a debug build names as a shader's source.
    const OLD_LAYERS: &str = "Invalid source language operand: 10";
    ["VALIDATION [", "GLES: ["]
        .iter()
        .any(|it| message.contains(it))
        && !message.contains(OLD_LAYERS)
}
