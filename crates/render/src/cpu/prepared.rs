//! A level's textures in the layouts that the two looks draw from. They are made on first use, and
//! belong to the level.

use std::sync::{Arc, OnceLock};

use cub3d_format::Error;

use super::classic::Texels;
use super::modern::Ripmaps;

#[derive(Default)]
pub(crate) struct PreparedTextures {
    pub(super) texels: Lazy<Texels>,
    pub(super) ripmaps: Lazy<Ripmaps>,
}

pub(super) struct Lazy<T>(OnceLock<Arc<T>>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Lazy<T> {
    /// Threads that ask at once each make the value, and one is kept. Waiting for another thread
    /// could deadlock, since `make` runs on the pool that the callers may be part of.
    pub fn get_or_make(
        &self,
        make: impl FnOnce() -> Result<Arc<T>, Error>,
    ) -> Result<Arc<T>, Error> {
        if let Some(value) = self.0.get() {
            return Ok(value.clone());
        }
        let value = make()?;
        Ok(self.0.get_or_init(|| value).clone())
    }
}
