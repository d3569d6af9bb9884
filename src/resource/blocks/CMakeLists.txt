target_sources(sheaf PRIVATE
    astc.cpp astc_endpoints.cpp astc_numbers.cpp bc6h.cpp bc7.cpp bc7_packing.cpp block_decoding.cpp blocks.cpp bptc.cpp
    etc1s_transcoding.cpp etc2.cpp s3tc.cpp tile_encoding.cpp uastc.cpp uastc_transcoding.cpp)
