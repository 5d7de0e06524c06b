# These drive the command line and read its traces, as a user's own checks would.
function(flounce_add_regression name case solver)
  add_test(NAME Regression.${name}
    COMMAND ${FLOUNCE_SAMPLE_PYTHON} -B -m unittest ${case}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Regression.${name} PROPERTIES
    LABELS regression
    ENVIRONMENT "FLOUNCE=${PROJECT_BINARY_DIR}/bin/flounce;FLOUNCE_SOLVER=${solver}"
    SKIP_REGULAR_EXPRESSION "OK \\(skipped=|No module named 'numpy'")
endfunction()

foreach(case
    samples.Pendulum samples.Goatee samples.Balloon samples.Plush samples.Mascot samples.Skirt
    samples.EverySample
    cloth.Cape cloth.Drape cloth.Fold cloth.Banner cloth.Underwater cloth.Rogue
    dressed.RealAvatars
    garments.Continuity garments.Motions garments.Belle garments.Fit garments.RealFit
    real_files.Fox real_files.Wuson real_files.CesiumMan real_files.FbxFigure
    limits.Limits limits.AssimpModels
    vrm.Import vrm.RealImport vrm.ThreeVrm
    baked_models.Fox baked_models.Godette baked_models.Gene baked_models.FbxFigure
    baked_models.Rogue baked_models.Mascot baked_models.Banner baked_models.Loop
    baked_oddities.AwkwardGltf baked_oddities.OtherFormats baked_oddities.Command
    baked_outputs.Length baked_outputs.Replacing
    baked_sources.OutsideFiles baked_sources.UnusedBytes baked_sources.RealSources
    exported_models.Retuned exported_models.Converted exported_models.ForVrm
    exported_rigs.VersionOne exported_rigs.VersionZero exported_rigs.Bodies
    exported_files.NewVrm exported_files.Command)
  flounce_add_regression(${case} ${case} "")
endforeach()

# Those that measure the motion of a rig with dynamic bodies run on the other solver too.
foreach(case
    samples.Pendulum samples.Goatee samples.Balloon samples.Mascot cloth.Cape cloth.Underwater
    real_files.Fox real_files.Wuson vrm.RealImport
    baked_models.Fox baked_models.Gene baked_models.Mascot baked_models.Loop
    baked_oddities.Command)
  flounce_add_regression(${case}.wide ${case} wide)
endforeach()
