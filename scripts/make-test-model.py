"""Writes SmolLM2-135M-Instruct as a GGUF file for the tests that need a real model.

Its makers publish it as safetensors, and llama.cpp reads GGUF only.

    pip install gguf safetensors ml_dtypes huggingface_hub
    python scripts/make-test-model.py smollm2.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

source = Path(snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.json", "model.safetensors"]))
config, tokenizer, chat = (
    json.loads((source / f"{name}.json").read_text()) for name in ("config", "tokenizer", "tokenizer_config")
)
heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]

out = gguf.GGUFWriter(sys.argv[1], "llama")
out.add_name("SmolLM2-135M-Instruct")
out.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
out.add_block_count(config["num_hidden_layers"])
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_head_count(heads)
out.add_head_count_kv(kv_heads)
out.add_rope_freq_base(config["rope_theta"])
out.add_rope_dimension_count(config["hidden_size"] // heads)
out.add_layer_norm_rms_eps(config["rms_norm_eps"])

tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
special = {token["content"] for token in tokenizer["added_tokens"]}
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre("smollm")
out.add_token_list(tokens)
out.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
out.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]])
out.add_bos_token_id(config["bos_token_id"])
out.add_eos_token_id(config["eos_token_id"])
out.add_add_bos_token(False)
out.add_chat_template(chat["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, tensor in load_file(source / "model.safetensors").items():
    tensor = tensor.astype(np.float32)
    if count := {"q_proj": heads, "k_proj": kv_heads}.get(name.split(".")[-2]):
        # llama.cpp rotates neighbouring pairs, where the original rotates the two halves of each head.
        tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
    out.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quants.quantize(tensor, kind), raw_dtype=kind)

out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
