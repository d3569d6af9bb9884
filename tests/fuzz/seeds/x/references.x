xof 0303txt 0032
Material a { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }
Mesh { MeshMaterialList { 3; 1; 0;; { a } Other { 1; } Material { EffectInstance { EffectParamString { "normal"; "n.png"; } } } {b, <1-2>} } }
