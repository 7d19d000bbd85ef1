// The whole public API.
#pragma once

#include <yoke/communicator.hpp>
#include <yoke/device.hpp>
#include <yoke/error.hpp>
#include <yoke/hooks.hpp>
#include <yoke/view.hpp>
