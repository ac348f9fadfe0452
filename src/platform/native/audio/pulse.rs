//! Sound output on Linux: kira's mix, sent to a PulseAudio or PipeWire server. It needs no library.

use std::os::unix::net::UnixStream;

use cub3d_audio::synth::SAMPLE_RATE;
use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

const COOKIE_BYTES: usize = 256;
const FRAME_BYTES: usize = 2 * size_of::<f32>();
/// 40 ms. By default a server buffers about two seconds.
const BUFFER_BYTES: u32 = SAMPLE_RATE / 25 * FRAME_BYTES as u32;

pub(super) struct Pulse {
    client: Client,
    /// Dropping the stream stops the sound.
    stream: Option<PlaybackStream>,
}

impl Backend for Pulse {
    type Settings = ();
    type Error = String;

    fn setup((): (), _: usize) -> Result<(Self, u32), String> {
        let path = pulseaudio::socket_path_from_env()
            .ok_or("there is no PulseAudio or PipeWire server")?;
        let socket = UnixStream::connect(path)
            .map_err(|error| format!("the sound server does not answer ({error})"))?;
        // A server that needs no cookie still drops a client that sends one of the wrong length.
        let mut cookie = pulseaudio::cookie_path_from_env()
            .and_then(|path| std::fs::read(path).ok())
            .unwrap_or_default();
        cookie.resize(COOKIE_BYTES, 0);
        let client = Client::new_unix(c"cub3d", socket, Some(cookie))
            .map_err(|error| format!("the sound server refuses ({error})"))?;
        Ok((
            Self {
                client,
                stream: None,
            },
            SAMPLE_RATE,
        ))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), String> {
        let parameters = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: 2,
                sample_rate: SAMPLE_RATE,
            },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: BUFFER_BYTES,
                ..BufferAttr::default()
            },
            flags: StreamFlags {
                adjust_latency: true,
                ..StreamFlags::default()
            },
            ..PlaybackStreamParams::default()
        };
        let mut samples: Vec<f32> = Vec::new();
        let fill = move |bytes: &mut [u8]| {
            samples.resize(bytes.len() / FRAME_BYTES * 2, 0.0);
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
            for (bytes, sample) in bytes.as_chunks_mut().0.iter_mut().zip(&samples) {
                *bytes = sample.to_le_bytes();
            }
            size_of_val(&samples[..])
        };
        let stream = pollster::block_on(
            self.client
                .create_playback_stream(parameters, fill.as_playback_source()),
        );
        self.stream =
            Some(stream.map_err(|error| format!("the sound server has no output ({error})"))?);
        Ok(())
    }
}
