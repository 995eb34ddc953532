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
Demo neighbourDemo();
Demo subspacesDemo();
Demo randomTreeDemo();
Demo outOfBagDemo();
Demo importanceDemo();
Demo adaBoostDemo();
Demo adaBoostTableDemo();
Demo residualsDemo();
Demo learningRateDemo();
Demo fiveMethodsDemo();
Demo regionsDemo();
Demo sevenDemo();
Demo workedExampleDemo();
Demo alphaDemo();
Demo alphaCasesDemo();
Demo foldsDemo();
Demo memoriserDemo();
Demo tunedOnTestDemo();
Demo stackingDemo();
Demo randomSvmsDemo();
Demo portfolioDemo();
Demo rareClassDemo();
Demo subjectsDemo();
Demo driftDemo();
Demo copiesDemo();
Demo structureDemo();

} // namespace cawpe::lessons
