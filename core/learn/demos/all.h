#pragma once

#include "core/learn/demo.h"

namespace cawpe::lessons {

Demo juryDemo();
Demo targetsDemo();
Demo biasVarianceDemo();
Demo bootstrapDemo();
Demo bagRegionsDemo();
Demo bagCurvesDemo();
Demo stabilityDemo();
Demo disagreementDemo();
Demo voteEntropyDemo();
Demo ambiguityDemo();
Demo memberViewsDemo();
Demo subspacesDemo();
Demo outOfBagDemo();
Demo importanceDemo();
Demo adaBoostDemo();
Demo residualsDemo();
Demo learningRateDemo();
Demo fiveMethodsDemo();
Demo regionsDemo();
Demo sevenDemo();
Demo workedExampleDemo();
Demo alphaDemo();
Demo alphaCasesDemo();
Demo memoriserDemo();
Demo tunedOnTestDemo();
Demo stackingDemo();
Demo randomSvmsDemo();
Demo portfolioDemo();

} // namespace cawpe::lessons
