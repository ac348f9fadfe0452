//! Textures in the layouts that the two looks draw from.
//!
//! They are made on first use, in a *store*. A level takes the store of any living level that has
//! all its images, in whatever order, so a new map with known art costs next to nothing. A store is
//! freed with the last level that uses it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use cub3d_format::Error;
use rustc_hash::FxHashMap;

use super::classic::Texels;
use super::modern::Ripmaps;
use crate::texture::{Texture, TextureId};

/// A level's textures, for each look that it has been drawn in.
#[derive(Default)]
pub(crate) struct PreparedTextures {
    pub(super) texels: OnceLock<Arc<Texels>>,
    pub(super) ripmaps: OnceLock<Arc<Ripmaps>>,
}

/// The texels of many images in one array, and for each image an `I` that says where it is.
pub(super) struct LaidOut<I> {
    pub all: Vec<u32>,
    pub images: Vec<I>,
}

/// `V` is whatever else the texels depend on.
struct Store<I, V> {
    laid_out: LaidOut<I>,
    variant: V,
    indices: FxHashMap<Texture, u32>,
}

/// One level's textures in a store.
pub(super) struct Prepared<I, V = ()> {
    store: Arc<Store<I, V>>,
    /// For each of the level's textures, its index in the store.
    indices: Vec<u32>,
}

impl<I, V: Copy + PartialEq> Prepared<I, V> {
    /// `None` if the store lacks one of the textures.
    fn within(store: Arc<Store<I, V>>, textures: &[Texture], variant: V) -> Option<Self> {
        if store.variant != variant {
            return None;
        }
        let index_of = |texture| store.indices.get(texture).copied();
        let indices = textures.iter().map(index_of).collect::<Option<_>>()?;
        Some(Self { store, indices })
    }

    #[inline(always)]
    pub fn all(&self) -> &[u32] {
        &self.store.laid_out.all
    }

    #[inline(always)]
    pub fn image(&self, id: TextureId) -> &I {
        &self.store.laid_out.images[self.indices[id.0 as usize] as usize]
    }

    #[inline(always)]
    pub fn variant(&self) -> V {
        self.store.variant
    }
}

/// The stores of one look, oldest first.
pub(super) struct Stores<I, V = ()>(Mutex<Vec<Weak<Store<I, V>>>>);

impl<I, V: Copy + PartialEq> Stores<I, V> {
    /// Only so many are searched, which bounds the cost of a level that shares nothing.
    const MAX_REMEMBERED: usize = 32;

    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// The value of `slot`, which is filled if it is empty. The textures that were drawn `before`
    /// may serve. If not, they are let go of first, so that two sets need not be in memory at once.
    ///
    /// Threads that ask at once each call `make`, and one result is kept. Waiting for another
    /// thread could deadlock, since `make` runs on the pool that the callers may be part of.
    pub fn fill(
        &self,
        slot: &OnceLock<Arc<Prepared<I, V>>>,
        (textures, variant): (&[Texture], V),
        before: Option<Arc<Prepared<I, V>>>,
        make: impl FnOnce() -> Result<LaidOut<I>, Error>,
    ) -> Result<Arc<Prepared<I, V>>, Error> {
        if let Some(prepared) = slot.get() {
            return Ok(prepared.clone());
        }
        let found = self.find(textures, variant);
        drop(before);
        let prepared = match found {
            Some(prepared) => prepared,
            None => self.add(make()?, textures, variant),
        };
        Ok(slot.get_or_init(|| prepared.into()).clone())
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Weak<Store<I, V>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn find(&self, textures: &[Texture], variant: V) -> Option<Prepared<I, V>> {
        let stores = self.lock().clone();
        let mut living = stores.iter().filter_map(Weak::upgrade);
        living.find_map(|store| Prepared::within(store, textures, variant))
    }

    fn add(&self, laid_out: LaidOut<I>, textures: &[Texture], variant: V) -> Prepared<I, V> {
        let store = Arc::new(Store {
            laid_out,
            variant,
            indices: textures.iter().cloned().zip(0..).collect(),
        });
        let mut stores = self.lock();
        stores.retain(|store| store.strong_count() > 0);
        if stores.len() == Self::MAX_REMEMBERED {
            stores.remove(0);
        }
        stores.push(Arc::downgrade(&store));
        Prepared {
            store,
            indices: (0..textures.len() as u32).collect(),
        }
    }
}
