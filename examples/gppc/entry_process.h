// What all the adapters share: an entry's process and its index folder, as the competition has
// them.
#pragma once

#include <pathrace_plugin.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#else
extern char **environ;
#endif

namespace {

constexpr std::int64_t most_open_cells = 1 << 24;
constexpr std::size_t most_points = 1 << 26; // an entry that never finishes would fill the memory

void require(bool good, const char *action) {
    if (!good) {
        std::fprintf(stderr, "gppc adapter: %s failed\n", action);
        std::abort();
    }
}

// A folder to work in. A shell removes it once a pipe closes, which happens however this process
// ends.
class IndexFolder {
  public:
    IndexFolder() {
        std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path()) /
                           "pathrace-gppc-XXXXXX";
        int ends[2];
        require(mkdtemp(name.data()) && pipe(ends) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0,
                "making a folder for the index");
        posix_spawn_file_actions_t actions;
        posix_spawnattr_t attributes;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
        const char *words[] = {"sh", "-c", "read -r line; rm -rf \"$0\"", name.c_str(), nullptr};
        require(posix_spawn(&remover, "/bin/sh", &actions, &attributes, const_cast<char **>(words),
                            environ) == 0 &&
                    chdir(name.c_str()) == 0 && std::filesystem::create_directory("index_data"),
                "entering the folder for the index");
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
        close(ends[0]);
        pipe_end = ends[1];
    }

    ~IndexFolder() {
        close(pipe_end);
        waitpid(remover, nullptr, 0);
    }

  private:
    pid_t remover = 0;
    int pipe_end = -1;
};

// An entry may read its index during any query.
IndexFolder *index_folder;

// False if the board is not one that an entry can take.
bool suits_an_entry(const pr_plugin_board *board) {
    const std::int64_t area = std::int64_t{board->width} * board->height;
    return !board->costs && board->diagonal == 0 && area > 0 && board->width <= INT16_MAX &&
           board->height <= INT16_MAX && (board->walls || area <= most_open_cells);
}

// In a process of its own, as in the competition, so that only the index file carries over.
template <typename Work> void make_index(Work preprocess) {
    require(std::freopen("/dev/null", "w", stdout) != nullptr, "silencing the entry");
    index_folder = new IndexFolder;
    const pid_t child = fork();
    if (child == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        preprocess();
        std::exit(0);
    }
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0,
            "preprocessing the map");
}

// An entry cannot forget its map, so the process ends with it.
void release(void *) {
    delete index_folder;
    _exit(0);
}

} // namespace
