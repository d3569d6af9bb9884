xof 0303txt 0032
// comment
Material {1;1;1;1;; EffectInstance {"a.fx"; EffectParamString {"diffuseTexture"; "a.png";}}}
Material named {EffectInstance {EffectParamString {"normalTexture"; "b.png";}}}
