// Times one feature at a time: sheaf_feature_bench [FEATURE [COUNT [MODEL]]]. With GALLIUM_NOOP=1 and
// GALLIUM_THREAD=0, Mesa draws nothing, which leaves the CPU cost of a frame.
#include "bench.hpp"

Features edgeFeatures();
Features gameEffectFeatures();
Features pickingFeatures();
Features pointFeatures();
Features sceneFeatures();
Features sectionFeatures();
Features surfaceFeatures();
Features textFeatures();

int main(int argc, char** argv) try {
    Features features;
    for (const auto topic : {edgeFeatures, gameEffectFeatures, pickingFeatures, pointFeatures, sceneFeatures,
                             sectionFeatures, surfaceFeatures, textFeatures})
        features.merge(topic());
    if (argc > 1 && !features.contains(argv[1]))
        throw std::invalid_argument(std::string("there is no feature ") + argv[1]);
    for (const auto& [name, feature] : features) {
        if (argc > 1 ? name != argv[1] : name == "crowd" || name == "model") continue;
        Bench bench{name, argc > 2 ? std::stoi(argv[2]) : feature.usualCount, argc > 3 ? argv[3] : nullptr};
        feature.run(bench);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
