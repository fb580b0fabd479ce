# A container for `connect4 tournament`, with the compilers that entries need. Build it from the repository's root.
FROM rust:1-trixie
RUN apt-get update \
    && apt-get install --yes --no-install-recommends default-jdk-headless nodejs python3 python3-numpy
COPY . /source
RUN cargo install --locked --path /source/cli --root /usr/local && rm -r /source
ENV HOME=/tmp
WORKDIR /class
ENTRYPOINT ["connect4"]
