//! Pixels on the host, and in PNG files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use spirv_reflect::bytemuck;

use crate::Result;

/// Rows of RGBA pixels, from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// A picture whose pixels are `color(x, y)`.
    pub fn from_fn(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let pixels = (0..width * height).map(|index| color(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    /// An opaque black square.
    pub fn black(side: u32) -> Self {
        Self::from_fn(side, side, |_, _| [0, 0, 0, 255])
    }

    /// Copies tightly packed rows.
    pub fn from_bytes(width: u32, height: u32, bytes: &[u8]) -> Result<Self> {
        if bytes.len() as u64 != Self::size(width, height) {
            return Err(format!("{} bytes are not {width}x{height} pixels", bytes.len()).into());
        }
        Ok(Self { width, height, pixels: bytemuck::cast_slice(bytes).to_vec() })
    }

    /// The bytes in a picture of this size.
    pub fn size(width: u32, height: u32) -> u64 {
        u64::from(width) * u64::from(height) * size_of::<[u8; 4]>() as u64
    }

    /// The pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixel in column `x` of row `y`.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    /// Tightly packed rows.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Reads an RGBA PNG file.
    pub fn load(path: &Path) -> Result<Self> {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
        let frame = reader.next_frame(&mut bytes)?;
        Self::from_bytes(frame.width, frame.height, &bytes)
    }

    /// Writes a PNG file to the program's first argument, or else to `default`, and says so.
    pub fn save(&self, default: &str) -> Result {
        self.save_as(std::env::args_os().nth(1).unwrap_or_else(|| default.into()).as_ref())
    }

    /// Writes a PNG file, and says so.
    pub fn save_as(&self, path: &Path) -> Result {
        let file = File::create(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let mut encoder = png::Encoder::new(file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.bytes())?;
        writer.finish()?;
        println!("wrote {}", path.display());
        Ok(())
    }
}
