//! Zeroed memory for a table.

use std::io;

use memmap2::MmapMut;

use super::shuffle::Word;

const HUGE_PAGE: usize = 2 << 20;

/// Words in a mapping of their own. Look-ups are scattered, so it asks for huge pages.
pub(super) struct Words(MmapMut);

impl Words {
    /// At least `count` zero words.
    pub(super) fn zeroed(count: usize) -> io::Result<Self> {
        let bytes = count * size_of::<Word>();
        if bytes < HUGE_PAGE / 4 {
            return MmapMut::map_anon(bytes).map(Self);
        }
        let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))?;
        // A kernel without huge pages refuses, and the table works as well, only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    #[inline]
    pub(super) fn halves(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    pub(super) fn words_mut(&mut self) -> &mut [Word] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
