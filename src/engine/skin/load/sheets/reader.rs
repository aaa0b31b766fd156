//! Finding and reading a skin's sprite sheets.

use std::collections::{HashMap, HashSet, VecDeque};
use std::mem::take;
use std::sync::Arc;

use super::found::{FrameFile, SheetFault, SheetPage, Sheets};
use super::naming::{NamedFrame, name_frames, scales};
use super::page_image::PageImage;
use crate::engine::files::{Cause, Source, has_extension, name, text};
use crate::engine::skin::Element;
use crate::engine::skin::load::fault::FileFault;
use crate::engine::skin::load::file_name::{image_key, resolve, split_folder};
use crate::engine::skin::load::limits::{MAX_SKIN_BYTES, MAX_SKIN_PIXELS};
use crate::engine::skin::load::picture::pixels_in;
use crate::engine::skin::sprite_sheet::{MAX_SHEET_FRAMES, Page, SheetError, SpriteSheet};
use crate::engine::sprite::is_within_limits;

/// The most bytes in the descriptions of a skin's sprite sheets, all together.
pub const MAX_SHEET_BYTES: u64 = 16 << 20;
/// So much of a larger file is enough to tell whether it is a sheet.
const SAMPLE_BYTES: u64 = 4096;
/// The most pixels of pages that stay decoded for an author's tools.
const MAX_KEPT_PIXELS: u64 = 48 << 20;

/// Reads one skin's sheets again and again. A sheet that has broken keeps its last good version.
#[derive(Default)]
pub struct SheetReader {
    /// The skin to which the rest belongs.
    source: String,
    last_good: HashMap<String, SpriteSheet>,
    images: HashMap<String, Arc<PageImage>>,
}

/// One pass over a skin.
struct Reading<'a> {
    source: &'a Source,
    earlier: SheetReader,
    now: &'a mut SheetReader,
    keeps_pages: bool,
    sheets: Sheets,
    text_bytes: u64,
    page_bytes: u64,
    page_pixels: u64,
    frame_pixels: u64,
    frame_count: usize,
}

impl SheetReader {
    /// The sheets among the files `names`. Those in `subfolder` supply the files of that folder;
    /// all others name their frames from the top of the skin.
    pub fn read(
        &mut self,
        source: &Source,
        names: &[String],
        elements: &[&Element],
        subfolder: Option<&str>,
        keeps_pages: bool,
    ) -> Sheets {
        let earlier = Some(take(self)).filter(|earlier| earlier.source == source.to_string());
        self.source = source.to_string();
        let mut reading = Reading {
            source,
            earlier: earlier.unwrap_or_default(),
            now: self,
            keeps_pages,
            sheets: Sheets::default(),
            text_bytes: 0,
            page_bytes: 0,
            page_pixels: 0,
            frame_pixels: 0,
            frame_count: 0,
        };
        reading.read_all(names);
        reading.name_all(names, elements, subfolder);
        reading.sheets
    }
}

fn is_libgdx(name: &str) -> bool {
    has_extension(name, &["atlas"]) || name.to_ascii_lowercase().ends_with(".atlas.txt")
}

impl Reading<'_> {
    fn report(&mut self, sheet: &str, fault: impl Into<FileFault>, kept: bool) {
        let (sheet, fault) = (sheet.into(), Arc::new(fault.into()));
        self.sheets.faults.push(SheetFault { sheet, fault, kept });
    }

    fn report_missing(&mut self, sheet: &str, file: &str) {
        self.report(
            sheet,
            SheetError::Missing(text::excerpt(file).into()),
            false,
        );
    }

    fn read_all(&mut self, names: &[String]) {
        let may_describe = |name: &&String| {
            (has_extension(name, &["json"]) || is_libgdx(name)) && !name.starts_with('.')
        };
        let mut files: Vec<_> = names.iter().filter(may_describe).cloned().collect();
        files.sort_by_key(|name| name.matches('/').count());
        let mut seen: HashSet<_> = files.iter().cloned().collect();
        let mut queue = VecDeque::from(files);
        while let Some(name) = queue.pop_front() {
            let Some(sheet) = self.present_or_last_good(&name) else {
                continue;
            };
            for related in &sheet.related {
                match self.find(&name, related) {
                    Some(file) => queue.extend(seen.insert(file.clone()).then_some(file)),
                    None => self.report_missing(&name, related),
                }
            }
            for page in &sheet.pages {
                if let Err(fault) = self.add_page(&name, page) {
                    self.report(&name, fault, false);
                }
            }
            self.now.last_good.insert(name, sheet);
        }
    }

    fn present_or_last_good(&mut self, name: &str) -> Option<SpriteSheet> {
        let earlier = self.earlier.last_good.remove(name);
        let sheet = match self.parse(name) {
            Ok(sheet) => Some(sheet?),
            Err(FileFault::Sheet(SheetError::NotJson(_)))
                if earlier.is_none() && self.image_named_like(name).is_none() =>
            {
                return None;
            }
            Err(fault) => {
                self.report(name, fault, earlier.is_some());
                // Left among the loose files, a page could be drawn as the element of its name.
                self.sheets.files.extend(self.image_named_like(name));
                earlier
            }
        };
        self.sheets.files.push(name.into());
        sheet
    }

    /// `None` if the file is no sheet.
    fn parse(&mut self, name: &str) -> Result<Option<SpriteSheet>, FileFault> {
        let bytes = match self.source.read(name, MAX_SHEET_BYTES - self.text_bytes) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.cause, Cause::TooLarge(_)) => {
                let start = self.source.read_start(name, SAMPLE_BYTES);
                let start = SpriteSheet::from_json(&text::decode(&start.unwrap_or_default()));
                let is_other = matches!(start, Ok(None) | Err(SheetError::NotJson(_)));
                if is_other && !is_libgdx(name) && self.image_named_like(name).is_none() {
                    return Ok(None);
                }
                return Err(Cause::TooLarge(MAX_SHEET_BYTES).into());
            }
            Err(error) => return Err(error.cause.into()),
        };
        self.text_bytes += bytes.len() as u64;
        let text = text::Decoded::new(&bytes, || self.source.language()).text;
        Ok(match is_libgdx(name) {
            true => Some(SpriteSheet::from_libgdx(&text)?),
            false => SpriteSheet::from_json(&text)?,
        })
    }

    fn image_named_like(&self, sheet: &str) -> Option<String> {
        let (stem, _) = sheet.rsplit_once('.')?;
        self.source.find(&format!("{stem}.png"))
    }

    /// Some packers write a path on their author's machine, of which only the last part counts.
    fn find(&self, sheet: &str, reference: &str) -> Option<String> {
        let spellings = [reference, split_folder(reference).1];
        (spellings.into_iter()).find_map(|spelling| self.source.find(&resolve(sheet, spelling)?))
    }

    fn add_page(&mut self, sheet: &str, layout: &Page) -> Result<(), FileFault> {
        let file = match &layout.image {
            Some(image) => self.find(sheet, image),
            None => self.image_named_like(sheet),
        };
        let Some(file) = file else {
            self.report_missing(
                sheet,
                layout.image.as_deref().unwrap_or("a PNG of its name"),
            );
            return Ok(());
        };
        self.sheets.files.push(file.clone());
        let tagged: usize = layout.tags.iter().map(|tag| tag.frames.len()).sum();
        self.frame_count += layout.frames.len().max(tagged).max(1);
        if self.frame_count > MAX_SHEET_FRAMES {
            return Err(SheetError::TooManyFrames.into());
        }
        self.page_bytes += self.source.stamp(&file).map_or(0, |stamp| stamp.len);
        if self.page_bytes > MAX_SKIN_BYTES {
            return Err(FileFault::SkinBytes);
        }
        let earlier = self.earlier.images.remove(&file);
        let image = PageImage::open(self.source, &file, layout.is_premultiplied, earlier);
        self.page_pixels += pixels_in(image.size);
        if self.page_pixels > MAX_SKIN_PIXELS {
            return Err(FileFault::SkinPixels);
        }
        if self.keeps_pages && self.page_pixels <= MAX_KEPT_PIXELS {
            image.keep_pixels();
        }
        self.now.images.insert(file, image.clone());
        self.sheets.pages.push(Arc::new(SheetPage {
            sheet: sheet.into(),
            image,
            layout: layout.clone(),
        }));
        Ok(())
    }

    fn name_all(&mut self, names: &[String], elements: &[&Element], subfolder: Option<&str>) {
        if self.sheets.pages.is_empty() {
            return;
        }
        let own: HashSet<_> = self.sheets.files.iter().collect();
        let loose = names.iter().filter(|name| !own.contains(name));
        let loose: HashMap<_, _> = loose
            .filter_map(|name| Some((image_key(name)?, name)))
            .collect();
        let mut taken = HashMap::new();
        let scales = scales(&self.sheets.pages);
        for (page, scale) in self.sheets.pages.clone().into_iter().zip(scales) {
            let folder = split_folder(&page.sheet).0.to_lowercase();
            let is_inner = subfolder.is_some_and(|inner| folder.strip_suffix('/') == Some(inner));
            let folder = if is_inner { folder.as_str() } else { "" };
            for named in name_frames(&page.layout, scale, elements) {
                let (name, frame) = match self.frame_file(&page, folder, named) {
                    Ok(file) => file,
                    Err(fault) => {
                        self.report(&page.sheet, fault, false);
                        continue;
                    }
                };
                let key = image_key(&name).unwrap_or_default();
                let place = (page.image.id, frame.frame().area());
                if let Some(&file) = loose.get(&key) {
                    self.sheets.overridden.push((file.clone(), frame));
                } else if *taken.entry(key).or_insert(place) != place {
                    self.sheets.repeated.push((name, frame));
                } else {
                    self.sheets.frames.entry(name).or_insert(frame);
                }
            }
        }
    }

    fn frame_file(
        &mut self,
        page: &Arc<SheetPage>,
        folder: &str,
        NamedFrame { index, file, size }: NamedFrame,
    ) -> Result<(String, FrameFile), FileFault> {
        let quoted = || text::excerpt(&page.layout.frames[index].name).to_owned();
        let is_absolute = file.starts_with(['/', '\\']);
        let name = name::relative(&file).filter(|_| !is_absolute);
        let name = name.ok_or_else(|| SheetError::OutsideSkin(text::excerpt(&file).into()))?;
        if !is_within_limits(size) {
            return Err(SheetError::FrameSize(quoted()).into());
        }
        self.frame_pixels += pixels_in(size.max(page.layout.frames[index].full_size));
        // Each image may be there in SD as well.
        if self.frame_pixels > MAX_SKIN_PIXELS + MAX_SKIN_PIXELS / 4 {
            return Err(FileFault::SkinPixels);
        }
        let name = match name.to_lowercase().starts_with(folder) {
            true => name,
            false => format!("{folder}{name}"),
        };
        let page = page.clone();
        Ok((name, FrameFile { page, index, size }))
    }
}
