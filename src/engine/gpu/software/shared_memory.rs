//! Showing a software adapter's frames through memory that the X server shares.
//!
//! Mesa's own way, where the server has no GPU either, is to write each frame to the server's
//! socket. That takes longer than drawing it, and holds up the key events on the same connection.
//!
//! Here the adapter draws straight into the shared memory, so the server's copy to the window is the
//! only one. That copy starts as soon as the frame is drawn, and the next frame does not wait for it.

pub use system::SharedMemory;

#[cfg(target_os = "linux")]
mod system {
    use std::collections::VecDeque;
    use std::error::Error;
    use std::sync::Arc;

    use glam::UVec2;
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use winit::window::Window;
    use x11rb::connection::{Connection, RequestConnection};
    use x11rb::protocol::xproto::{self, CreateGCAux, ImageFormat, ImageOrder};
    use x11rb::protocol::{ErrorKind, Event, shm};
    use x11rb::rust_connection::RustConnection;

    use crate::engine::gpu::Gpu;
    use crate::engine::gpu::software::fast_spans::is_software_vulkan;
    use crate::engine::gpu::software::host_memory::SharedTexture;

    /// One for the server to copy from, while the next is drawn.
    const MOST_FRAMES: usize = 2;

    pub struct SharedMemory {
        /// A second connection to the server, so that no frame wakes the input thread.
        connection: Arc<RustConnection>,
        window: xproto::Window,
        _keeps_window_open: Arc<Window>,
        context: xproto::Gcontext,
        depth: u8,
        /// The last is drawn into next.
        free: Vec<Frame>,
        /// Those that the server has yet to copy, oldest first.
        sent: VecDeque<Frame>,
    }

    impl SharedMemory {
        /// `None` unless `gpu` is a software adapter and `window` shows BGRA on an X server.
        pub fn new(gpu: &Gpu, window: &Arc<Window>) -> Option<Self> {
            let handle = window.window_handle().ok()?.as_raw();
            let (true, RawWindowHandle::Xlib(handle)) = (is_software_vulkan(gpu), handle) else {
                return None;
            };
            let id = handle.window.try_into().ok()?;
            let connection = RustConnection::connect(None).ok()?.0;
            let (context, quiet) = (connection.generate_id().ok()?, CreateGCAux::new());
            xproto::create_gc(&connection, context, id, &quiet.graphics_exposures(0)).ok()?;
            Some(Self {
                depth: bgra_depth(&connection, id)?,
                connection: Arc::new(connection),
                window: id,
                _keeps_window_open: window.clone(),
                context,
                free: Vec::with_capacity(MOST_FRAMES),
                sent: VecDeque::with_capacity(MOST_FRAMES),
            })
        }

        /// What the next frame is to be drawn into.
        pub fn acquire(
            &mut self,
            gpu: &Gpu,
            size: UVec2,
        ) -> Result<wgpu::TextureView, Box<dyn Error>> {
            while let Some(event) = self.next_event()? {
                match event {
                    Event::ShmCompletion(_) => self.free.extend(self.sent.pop_front()),
                    // The window has been destroyed, which the event loop is about to hear.
                    Event::Error(error) if error.error_kind == ErrorKind::Drawable => {
                        self.free.extend(self.sent.pop_front());
                    }
                    Event::Error(error) => return Err(format!("{:?}", error.error_kind).into()),
                    _ => {}
                }
            }
            self.free.retain(|frame| frame.size == size);
            if self.free.is_empty() {
                self.free.push(Frame::new(gpu, &self.connection, size)?);
            }
            Ok(self.free[self.free.len() - 1].texture.view.clone())
        }

        /// Waits only while the server has every frame.
        fn next_event(&self) -> Result<Option<Event>, x11rb::errors::ConnectionError> {
            match self.sent.len() {
                MOST_FRAMES => self.connection.wait_for_event().map(Some),
                _ => self.connection.poll_for_event(),
            }
        }

        /// Waits until the frame is drawn, and has the server start copying it to the window.
        pub fn present(&mut self, gpu: &Gpu) -> Result<(), Box<dyn Error>> {
            let frame = self.free.pop().ok_or("no frame was acquired")?;
            let (width, height) = (frame.size.x.try_into()?, frame.size.y.try_into()?);
            let request = shm::PutImageRequest {
                drawable: self.window,
                gc: self.context,
                total_width: (frame.texture.bytes_per_row / 4).try_into()?,
                total_height: height,
                src_width: width,
                src_height: height,
                depth: self.depth,
                format: ImageFormat::Z_PIXMAP.into(),
                send_event: true,
                shmseg: frame.segment,
                offset: frame.texture.offset.try_into()?,
                ..Default::default()
            };
            gpu.finish()?;
            self.connection.send_trait_request_without_reply(request)?;
            self.sent.push_back(frame);
            Ok(self.connection.flush()?)
        }
    }

    /// The window's depth, if its pixels are four bytes: blue, green, red and one more.
    fn bgra_depth(connection: &RustConnection, window: xproto::Window) -> Option<u8> {
        let attributes = xproto::get_window_attributes(connection, window).ok()?;
        let (id, setup) = (attributes.reply().ok()?.visual, connection.setup());
        let is_bgr = |visual: &xproto::Visualtype| {
            let masks = [visual.blue_mask, visual.green_mask, visual.red_mask];
            visual.visual_id == id && masks == [0xff, 0xff00, 0xff_0000]
        };
        let mut depths = setup.roots.iter().flat_map(|root| &root.allowed_depths);
        let depth = depths.find(|one| one.visuals.iter().any(is_bgr))?.depth;
        let format = setup.pixmap_formats.iter().find(|one| one.depth == depth)?;
        (format.bits_per_pixel == 32 && setup.image_byte_order == ImageOrder::LSB_FIRST)
            .then_some(depth)
    }

    /// A texture that the server has mapped too.
    struct Frame {
        size: UVec2,
        texture: SharedTexture,
        segment: shm::Seg,
        connection: Arc<RustConnection>,
    }

    impl Frame {
        /// Fails if the server is on another machine.
        fn new(
            gpu: &Gpu,
            connection: &Arc<RustConnection>,
            size: UVec2,
        ) -> Result<Self, Box<dyn Error>> {
            let texture = SharedTexture::new(&gpu.device, size)?;
            let (segment, file) = (connection.generate_id()?, texture.file.try_clone()?);
            shm::attach_fd(&**connection, segment, file, true)?.check()?;
            Ok(Self {
                size,
                texture,
                segment,
                connection: connection.clone(),
            })
        }
    }

    impl Drop for Frame {
        fn drop(&mut self) {
            _ = shm::detach(&*self.connection, self.segment);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::error::Error;

    use crate::engine::gpu::Gpu;

    pub enum SharedMemory {}

    impl SharedMemory {
        pub fn new(_: &Gpu, _: &winit::window::Window) -> Option<Self> {
            None
        }

        pub fn acquire(
            &mut self,
            _: &Gpu,
            _: glam::UVec2,
        ) -> Result<wgpu::TextureView, Box<dyn Error>> {
            match *self {}
        }

        pub fn present(&mut self, _: &Gpu) -> Result<(), Box<dyn Error>> {
            match *self {}
        }
    }
}
