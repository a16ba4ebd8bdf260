//! Unpacking the tiles of a layer, in every encoding that Tiled writes.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

use super::format::Layer;
use crate::data::brief;

/// The numbers of exactly `count` tiles, row by row.
pub(super) fn unpack(data: &Value, count: usize, layer: &Layer) -> Result<Vec<u32>, String> {
    let not_a_tile = |word: &str| format!("has `{}` where the number of a tile should be", brief(word));
    let tiles: Vec<u32> = match data {
        Value::Array(all) => {
            let number =
                |it: &Value| it.as_u64().and_then(|gid| gid.try_into().ok()).ok_or_else(|| not_a_tile(&it.to_string()));
            all.iter().map(number).collect::<Result<_, _>>()?
        }
        Value::String(text) if layer.encoding == "csv" => {
            let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
            words.map(|word| word.parse().map_err(|_| not_a_tile(word))).collect::<Result<_, _>>()?
        }
        Value::String(text) if layer.encoding == "base64" => {
            let packed = STANDARD.decode(text.split_whitespace().collect::<String>());
            let bytes = inflate(
                &packed.map_err(|error| format!("has faulty base64: {error}"))?,
                4 * count,
                &layer.compression,
            )?;
            bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
        }
        _ => return Err(format!("has the unknown encoding `{}`", brief(&layer.encoding))),
    };
    if tiles.len() == count {
        Ok(tiles)
    } else {
        Err(format!("has {} tiles, but its size calls for {count}", tiles.len()))
    }
}

fn inflate(packed: &[u8], most: usize, compression: &str) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("has damaged {compression} data: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        other => return Err(format!("has the unknown compression `{}`", brief(other))),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    if bytes.len() > most {
        Err(format!("unpacks past the limit of {} tiles that its size gives", most / 4))
    } else {
        Ok(bytes)
    }
}
